"""Hints, reviews, retries, the analysis board, and one's past games."""

from bot.features.coach.commands.analysis import AnalysisBoard
from bot.features.coach.commands.hints import Hints
from bot.features.coach.commands.history import History
from bot.features.coach.commands.review import Reviews
from bot.features.coach.searches import Analysis
from bot.interactions.feature import Core, Feature

__all__ = ["setup"]


def setup(core: Core) -> list[Feature]:
    searches = Analysis(core.analysis)
    return [
        Reviews(core.messages, searches, core.cooldown),
        AnalysisBoard(searches, core.cooldown),
        Hints(searches, core.cooldown),
        History(core.analysis, core.cooldown),
    ]
