"""Benchmarks that drive the real bot. They run from a checkout, and are not installed.

Each compares with a baseline from the same run.
"""
