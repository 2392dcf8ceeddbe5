"""Lessons, puzzles, hints and reviews."""
