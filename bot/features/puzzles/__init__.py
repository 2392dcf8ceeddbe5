"""The daily puzzle and the endless run, with reminders and the daily post."""

from bot.features.puzzles.buttons import FIRST_PUZZLE, POST_PUZZLES_HERE, SET_PUZZLE_CHANNEL
from bot.features.puzzles.chores import DailyChores
from bot.features.puzzles.commands.daily import Daily
from bot.features.puzzles.commands.puzzles import Puzzles
from bot.features.puzzles.model import DailyPost
from bot.features.puzzles.screens.daily import post_settings, reminder_button
from bot.features.puzzles.service.company import LIST_SOLVERS
from bot.features.puzzles.service.daily import POST_PUZZLE, REMIND, is_reminded, post_of, set_post_channel
from bot.features.puzzles.service.puzzles import rating_of
from bot.interactions.feature import Core, Feature

__all__ = [
    "FIRST_PUZZLE",
    "POST_PUZZLES_HERE",
    "SET_PUZZLE_CHANNEL",
    "DailyPost",
    "is_reminded",
    "post_of",
    "post_settings",
    "rating_of",
    "reminder_button",
    "set_post_channel",
    "setup",
]


def setup(core: Core) -> list[Feature]:
    chores = DailyChores(core)
    core.timer.handle(REMIND, chores.remind)
    core.timer.handle(POST_PUZZLE, chores.post)
    core.timer.handle(LIST_SOLVERS, chores.list_solvers)
    return [Puzzles(core), Daily(core)]
