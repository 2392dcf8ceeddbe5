"""Finding the games that someone can look back at."""

from dataclasses import dataclass
from math import ceil

from bot.errors import PlayerError
from bot.model.match import Match
from bot.model.past_game import PastGame
from bot.service import items
from bot.service.context import Request
from bot.service.games import lookup
from uttt.record import Record

HISTORY_PAGE = 10


@dataclass(frozen=True)
class History:
    matches: list[Match]  # latest first
    page: int
    pages: int


async def history(request: Request, page: int) -> History:
    async with request.db.read() as tx:
        pages = max(1, ceil(await tx.matches.count_played(request.user_id) / HISTORY_PAGE))
        page = min(max(page, 1), pages)
        return History(
            await tx.matches.played(request.user_id, (page - 1) * HISTORY_PAGE, HISTORY_PAGE), page, pages
        )


async def given_or_last(request: Request, record: Record | None) -> PastGame:
    """The game in `record`, or else the last one that the asker finished."""
    if record:
        return PastGame(record.game, record.result)
    async with request.db.read() as tx:
        if match := await tx.matches.last_finished(request.user_id):
            return PastGame.of(match)
    raise PlayerError("You have not finished a game yet. Play one with `/play`, or give a record to look at.")


async def own_match(request: Request, match_id: int) -> Match:
    match = await items.read(request, Match, match_id)
    lookup.side_in(match, request)
    return match


async def match_of(request: Request, past: PastGame, *, for_all: bool = False) -> Match | None:
    """The match behind a game, if the asker may know who played it, or with `for_all` everyone here."""
    async with request.db.read() as tx:
        match = await tx.matches.get(past.match_id)
    if match is None or match.game != past.game or not items.belongs(request, match):
        return None
    # Whom someone played elsewhere is not this channel's business.
    return None if for_all and match.lock != request.origin.lock else match
