"""Looking back at games, and asking for help."""

from dataclasses import dataclass
from math import ceil

from bot.errors import PlayerError
from bot.model import codes
from bot.model.clock import DAY
from bot.model.match import Match
from bot.service import displays, fair_play, games
from bot.service.context import Request
from bot.storage.locks import NOWHERE
from uttt import Game
from uttt_ai.coach import Verdict

KEEP_REVIEWS = 90 * DAY
HISTORY_PAGE = 10


async def hint_for(request: Request, match_id: int) -> Match:
    """A game in which the asker may have a hint now."""
    async with request.db.read() as tx:
        match, _ = await games.running(tx, request, match_id)
        if match.rated or match.tournament_id:
            raise PlayerError(
                "Hints are for casual games and games against the AI. `/review` this one afterwards."
            )
        games.require_turn(match, request, None)
        await fair_play.refuse_if_rated(tx, request, match.game)
    return match


async def cached_verdicts(request: Request, game: Game) -> list[Verdict] | None:
    """What is known of a game that the asker may review."""
    if not game.moves:
        raise PlayerError("That game has no moves to review.")
    await fair_play.before_analysing(request, game)
    async with request.db.read() as tx:
        stored = await tx.learning.verdicts(codes.encode(game))
    return [Verdict(*each) for each in stored] if stored else None


async def cache_verdicts(request: Request, game: Game, verdicts: list[Verdict]) -> None:
    async with request.db.write(NOWHERE) as tx:
        plain = [list(verdict) for verdict in verdicts]
        await tx.learning.cache(codes.encode(game), plain, request.now, keep_since=request.now - KEEP_REVIEWS)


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
    async with request.db.read() as tx:
        match = await displays.load(tx, request, Match, match_id)
    games.side_in(match, request)
    return match
