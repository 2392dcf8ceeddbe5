"""Ratings, tables, stats, champions and moderation."""

from bot.features.leaderboard.buttons import (
    ASK_TO_RESET_LEADERBOARD,
    EXPORT_LEADERBOARD,
    OPEN_HONOURS,
    OWN_STATS,
)
from bot.features.leaderboard.chores.members import Members
from bot.features.leaderboard.chores.months import LeaderboardChores
from bot.features.leaderboard.chores.roles import roles_taken_back
from bot.features.leaderboard.commands.leaderboard import Leaderboard
from bot.features.leaderboard.commands.moderation import Moderation
from bot.features.leaderboard.commands.settings import LeaderboardSettings
from bot.features.leaderboard.model.ratings import ALL_TIME, Task
from bot.features.leaderboard.screens.leaderboard import leaderboard_button
from bot.features.leaderboard.service import rating  # noqa: F401 (it listens to the core's hooks)
from bot.features.leaderboard.service.shown_wins import show_win, shown_win
from bot.interactions.feature import Core, Feature

__all__ = [
    "ALL_TIME",
    "ASK_TO_RESET_LEADERBOARD",
    "EXPORT_LEADERBOARD",
    "OPEN_HONOURS",
    "OWN_STATS",
    "leaderboard_button",
    "roles_taken_back",
    "setup",
    "show_win",
    "shown_win",
]


def setup(core: Core) -> list[Feature]:
    members = Members(core)
    chores = LeaderboardChores(core, members)
    for kind in Task:
        core.timer.handle(kind, chores.do)
    return [Leaderboard(core, members), Moderation(core), LeaderboardSettings(core)]
