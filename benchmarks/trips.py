"""How many round trips to PostgreSQL each kind of move takes."""

import asyncio
from collections.abc import Awaitable, Callable

from benchmarks.crowd import SeatedGame
from benchmarks.load import Hall, Progress, open_hall
from benchmarks.relay import Relay
from uttt import Game, Move
from uttt.foresight import is_dead

MOVES = 40
_EARLY = 12  # moves, within which no game ends
Turn = tuple[SeatedGame, Move | None]


async def untimed(hall: Hall, moves: int) -> list[Turn]:
    return [(table, None) for table in await hall.seed(moves, longest=_EARLY)]


async def _timed(hall: Hall, moves: int) -> list[Turn]:
    return [(table, None) for table in await hall.seed(moves, longest=_EARLY, clock="15+10")]


async def _against_the_ai(hall: Hall, moves: int) -> list[Turn]:
    tables = await hall.seed(moves, "easy", longest=_EARLY)
    await _settle(hall)
    async with hall.bot.db.read() as tx:
        matches = [await tx.matches.get(table.match_id) for table in tables]
    return [(SeatedGame.of(match), None) for match in matches if match]


async def _ending(hall: Hall, moves: int) -> list[Turn]:
    game = Game.from_moves("")
    while not (following := game.play(move := hall.luck.choice(game.position.legal_moves))).position.outcome:
        game = Game.from_moves("") if is_dead(following.position) else following
    return [(table, move) for table in await hall.seed(moves, opening=str(game))]


KINDS: dict[str, Callable[[Hall, int], Awaitable[list[Turn]]]] = {
    "an untimed move": untimed,
    "a timed move": _timed,
    "a move against the AI, with its reply": _against_the_ai,
    "a move that ends a rated game": _ending,
}


async def _settle(hall: Hall) -> None:
    while hall.bot.ai_turns.jobs or hall.bot.messages.count():  # noqa: ASYNC110
        await asyncio.sleep(0.001)


async def count(hall: Hall, relay: Relay, turns: list[Turn]) -> float:
    """Return the mean of the later half of the moves. The first half shows the driver their statements.

    Stop the scheduler first, since it goes by the time. One sweep is counted, which stores the receipts.
    """
    for half in (turns[: len(turns) // 2], turns[len(turns) // 2 :]):
        before = relay.round_trips
        for table, move in half:
            await hall.crowd.move(table, move)
            await _settle(hall)
        await hall.bot.scheduler._sweep()
        await _settle(hall)
    return (relay.round_trips - before) / len(half)


async def trips(database: str, moves: int, show: Progress) -> tuple[dict[str, float], float]:
    """Return the round trips of each kind of move, and those of an untimed move with a sweep to itself."""
    relay, found = Relay(database), dict[str, float]()
    async with relay.listening(), open_hall(0, show, relay.url) as hall:
        await hall.bot.scheduler.stop()
        for name, seed in KINDS.items():
            show("moving", len(found), len(KINDS))
            found[name] = await count(hall, relay, await seed(hall, 2 * moves))
        return found, await count(hall, relay, await untimed(hall, 2))
