"""Each folder here is a feature: its commands, buttons, screens, rules, queries and chores.

The core imports none of them. A feature reaches another only through the names that its package exports.
"""

from collections.abc import Callable
from importlib import import_module

from bot.interactions.feature import Core, Feature

NAMES = (
    "checkup",
    "coach",
    "home",
    "leaderboard",
    "lessons",
    "opponents",
    "people",
    "progress",
    "puzzles",
    "watching",
)


def setups() -> list[Callable[[Core], list[Feature]]]:
    """Import the features, which defines their tables, buttons and hooks, and return each one's `setup`."""
    return [import_module(f"{__name__}.{name}").setup for name in NAMES]
