"""Looking back at games and asking for help, without helping anyone in a rated game."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import ceil

from bot.errors import PlayerError
from bot.model import codes
from bot.model.clock import DAY
from bot.model.match import Match, Status
from bot.service import displays, games
from bot.service.context import Request
from bot.storage.database import Transaction
from bot.storage.locks import NOWHERE
from uttt import Game, Position
from uttt_ai.coach import Verdict

KEEP_REVIEWS = 90 * DAY
HISTORY_PAGE = 10
SHARED_OPENING = 4  # moves; so many games pass through earlier positions that it means nothing
_MIRROR, _TURN = (3, 2, 1, 6, 5, 4, 9, 8, 7), (7, 4, 1, 8, 5, 2, 9, 6, 3)


def _symmetries() -> Iterator[tuple[int, ...]]:
    order = tuple(range(1, 10))
    for _ in range(4):
        order = tuple(order[number - 1] for number in _TURN)
        yield order
        yield tuple(order[number - 1] for number in _MIRROR)


_SYMMETRIES = tuple(_symmetries())


def _marks(position: Position, order: tuple[int, ...]) -> Iterator[object]:
    return (position.mark(board, cell) for board in order for cell in order)


def _alike(one: Position, other: Position) -> bool:
    """Whether they have the same marks, however turned or mirrored, and under whatever rules."""
    return any(
        all(
            mine is theirs
            for mine, theirs in zip(_marks(one, _SYMMETRIES[0]), _marks(other, order), strict=True)
        )
        for order in _SYMMETRIES
    )


async def require_fair(tx: Transaction, request: Request, positions: Sequence[Position]) -> None:
    """Refuse to analyse a position from one of the asker's running rated games."""
    telling = [
        each for each in positions if each.ply >= SHARED_OPENING or (each is positions[-1] and each.ply)
    ]
    for match in await tx.matches.of_player(request.user_id, Status.RUNNING):
        if match.rated or match.tournament_id:
            played = match.game.positions()
            if any(each.ply < len(played) and _alike(each, played[each.ply]) for each in telling):
                raise PlayerError(
                    "That position comes up in a rated game that you are still playing: {link}\n"
                    "Ask again when it is over.",
                    link=match.link,
                )


async def hint_for(request: Request, match_id: int) -> Match:
    """Note that the game has had a hint."""
    async with request.write() as tx:
        match, _ = await games.running(tx, request, match_id)
        if match.rated or match.tournament_id:
            raise PlayerError(
                "Hints are for casual games and games against the AI. `/review` this one afterwards."
            )
        games.require_turn(match, request, None)
        await require_fair(tx, request, [match.position])
        match.assisted = True
        await tx.matches.save(match)
        return match


async def cached_verdicts(request: Request, game: Game) -> list[Verdict] | None:
    """What is known of a game that the asker may review."""
    if not game.moves:
        raise PlayerError("That game has no moves to review.")
    async with request.db.read() as tx:
        await require_fair(tx, request, game.positions())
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
