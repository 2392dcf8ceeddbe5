"""Benchmarks that drive the real bot. Each compares with a baseline from the same run."""
