"""Who may have a hint."""

from bot.errors import PlayerError
from bot.model.match import Match
from bot.service import items
from bot.service.context import Request
from bot.service.games import lookup


async def game_for_hint(request: Request, match_id: int) -> Match:
    """A game in which the asker may have a hint now."""
    match = await items.read(request, Match, match_id)
    lookup.playing_side(match, request)
    if match.bars_the_engine:
        raise PlayerError(
            "Hints are for casual games and games against the AI. `/review` this one afterwards."
        )
    lookup.require_turn(match, request, None)
    return match
