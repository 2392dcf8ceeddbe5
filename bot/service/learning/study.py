"""Looking back at games, and asking for help."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from math import ceil

from bot.errors import PlayerError
from bot.model import codes
from bot.model.clock import DAY
from bot.model.match import Match
from bot.service import items
from bot.service.context import Request
from bot.service.games import fair_play, lookup
from bot.storage.locks import NOWHERE
from uttt import Game
from uttt_ai.coach import Review, Verdict

KEEP_REVIEWS = 90 * DAY
HISTORY_PAGE = 10


async def hint_for(request: Request, match_id: int) -> Match:
    """A game in which the asker may have a hint now."""
    async with request.db.read() as tx:
        match = await items.load(tx, request, Match, match_id)
        lookup.playing_side(match, request)
        if match.bars_the_engine:
            raise PlayerError(
                "Hints are for casual games and games against the AI. `/review` this one afterwards."
            )
        lookup.require_turn(match, request, None)
        await fair_play.refuse_if_rated(tx, request, match.game)
    return match


async def review(request: Request, game: Game, judge: Callable[[], Awaitable[list[Verdict]]]) -> Review:
    """Review a game, if the asker may. `judge` is called only if its verdicts are not stored."""
    if not game.moves:
        raise PlayerError("That game has no moves to review.")
    await fair_play.before_analysing(request, game)
    async with request.db.read() as tx:
        stored = await tx.learning.verdicts(code := codes.encode(game))
    if not stored:
        stored = [list(verdict) for verdict in await judge()]
        async with request.db.write(NOWHERE) as tx:
            await tx.learning.cache(code, stored, request.now, keep_since=request.now - KEEP_REVIEWS)
    return Review.of(game, [Verdict(*each) for each in stored])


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


async def last_finished(request: Request) -> Match:
    async with request.db.read() as tx:
        if match := await tx.matches.last_finished(request.user_id):
            return match
    raise PlayerError("You have not finished a game yet. Play one with `/play`, or give a record to look at.")


async def past_game(request: Request, match_id: int) -> Match:
    match = await items.read(request, Match, match_id)
    lookup.side_in(match, request)
    return match
