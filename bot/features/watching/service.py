"""Which games anyone may look at."""

from bot.errors import PlayerError
from bot.model.crosstable import Pairing
from bot.model.match import Match
from bot.model.tournament import Tournament
from bot.service import items
from bot.service.context import Request


def games_of(tournament: Tournament) -> list[Pairing]:
    """Those under way come first, and then the latest. A forfeit has nothing to see."""
    games = [each for each in reversed(tournament.pairings) if each.match_id and not each.abandoned]
    return sorted(games, key=lambda each: each.half_points is not None)


async def game(request: Request, match_id: int) -> Match:
    match = await items.read(request, Match, match_id)
    if match.tournament_id is None or not items.belongs(request, match):
        raise PlayerError("That game is no longer stored. Start a new one with `/play` or `/challenge`.")
    return match
