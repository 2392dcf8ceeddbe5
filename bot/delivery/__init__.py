"""Keeping the messages of matches and tournaments up to date, and sending turn notices."""
