"""Challenges, and playing a game from its start to its result."""
