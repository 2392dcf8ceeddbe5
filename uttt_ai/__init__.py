"""The opponent: an alpha-beta search with a small network, for all 28 rule sets."""

from uttt_ai.engine import Analysis, Engine, warm_up
from uttt_ai.levels import LEVELS, ORLIN, Level, find_level, level_at

__all__ = ["LEVELS", "ORLIN", "Analysis", "Engine", "Level", "find_level", "level_at", "warm_up"]
