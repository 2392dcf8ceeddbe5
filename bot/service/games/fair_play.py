"""Keeping the engine out of rated games, and its help out of the hall and the ratings.

There are three roads to the engine. What it is asked about a game is worked out within `analysing`, the coach
looks at a move only if `may_coach`, and the AI plays one only after `before_the_ai_answers`.
"""

from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager

from bot.errors import PlayerError
from bot.model.match_state import Status
from bot.service.context import Request
from bot.storage.database import Transaction
from uttt import Game, Move, Position
from uttt.symmetry import SYMMETRIES

SHARED_OPENING = 4  # moves; so many games pass through earlier positions that it means nothing


def _marks(position: Position, order: tuple[int, ...]) -> Iterator[object]:
    return (position.mark(board, cell) for board in order for cell in order)


def _comes_up(position: Position, among: tuple[Position, ...]) -> bool:
    """Whether a game's positions include these marks, however turned or mirrored, under whatever rules."""
    if position.ply >= len(among):
        return False
    other = among[position.ply]
    return any(
        all(a is b for a, b in zip(_marks(position, SYMMETRIES[0]), _marks(other, order), strict=True))
        for order in SYMMETRIES
    )


async def _refuse_any(tx: Transaction, request: Request, positions: tuple[Position, ...]) -> None:
    for match in await tx.matches.of_player(request.user_id, Status.RUNNING):
        if match.bars_the_engine:
            played = match.game.positions()
            if any(_comes_up(position, played) for position in positions):
                raise PlayerError(
                    "That position comes up in a rated game that you are still playing: {link}\n"
                    "Ask again when it is over.",
                    link=match.message.link,
                )


@asynccontextmanager
async def analysing(
    request: Request, game: Game, *, hinted_id: int | None = None, passing: bool = False
) -> AsyncIterator[None]:
    """Refuse a game that follows one of the asker's rated games. What the block finds counts as help.

    `passing` is for a step on the way to later moves, which may lead through a shared opening.
    """
    positions = game.positions()
    telling = positions[SHARED_OPENING:] or (() if passing else positions[1:][-1:])
    async with request.db.read() as tx:
        await _refuse_any(tx, request, telling)
    yield
    await note_help(request, game, hinted_id)  # only now, because a refusal is no help


async def note_help(request: Request, game: Game, hinted_id: int | None) -> None:
    """Mark the asker's AI games that stand somewhere along this game, and the one that had a hint."""
    positions = game.positions()
    async with request.db.read() as tx:
        running = await tx.matches.of_player(request.user_id, Status.RUNNING)
    for seen in running:
        follows = seen.position.ply >= SHARED_OPENING and _comes_up(seen.position, positions)
        could_count = seen.ai and not seen.ai.assisted and not seen.start_ply
        if could_count and (follows or seen.id == hinted_id):
            async with request.db.write(seen.lock) as tx:
                if match := await tx.matches.get(seen.id):
                    match.mark_assisted()
                    match.message.redraw(request.now)  # it says that a win no longer counts
                    await tx.matches.save(match)


async def may_coach(request: Request, position: Position, move: Move) -> bool:
    try:
        async with request.db.read() as tx:
            await _refuse_any(tx, request, (position, position.play(move)))
    except PlayerError:
        return False
    return True


async def before_the_ai_answers(tx: Transaction, request: Request, position: Position) -> None:
    """Refuse to let a rated opponent's moves be relayed to the AI."""
    if position.ply >= SHARED_OPENING:
        await _refuse_any(tx, request, (position,))
