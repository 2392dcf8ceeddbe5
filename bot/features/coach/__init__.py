"""Hints, reviews, retries, the analysis board, and one's past games."""

from bot.features.coach.commands.analysis import AnalysisBoard
from bot.features.coach.commands.hints import Hints
from bot.features.coach.commands.history import History
from bot.features.coach.commands.review import Reviews
from bot.features.coach.searches import Analysis
from bot.interactions.feature import Core, Feature


def setup(core: Core) -> list[Feature]:
    searches = Analysis(core.analysis)
    return [Reviews(core, searches), AnalysisBoard(core, searches), Hints(core, searches), History(core)]
