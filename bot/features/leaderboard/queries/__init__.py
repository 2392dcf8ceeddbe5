"""The leaderboard's queries."""

from bot.features.leaderboard.queries.ledger import Ledger
from bot.features.leaderboard.queries.ratings import Ratings
from bot.features.leaderboard.queries.titles import Champions

__all__ = ["Champions", "Ledger", "Ratings"]
