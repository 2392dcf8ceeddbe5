"""Whole moves among many running games: their cost, their wait behind a busy AI, and their memory."""

import asyncio
import random
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, nullcontext
from dataclasses import dataclass
from itertools import count, islice
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.crowd import Crowd, SeatedGame, seed_games
from benchmarks.life import peak_megabytes
from benchmarks.relay import Relay
from benchmarks.render import draw_afresh
from benchmarks.wire import Wire
from bot.client import Bot
from bot.errors import UsageError
from bot.memory import return_what_is_freed
from bot.settings import Settings
from bot.storage import engines, migrations
from bot.storage.database import explained

Progress = Callable[[str, int, int], None]
AT_ONCE = 16
ROUNDS = 10  # the baseline is timed between them, so that both meet the same machine
AI_GAMES = 100
_SEED_BATCH = 250


class Hall:
    """A bot with the default settings, and a steady number of running games."""

    def __init__(self, bot: Bot, wire: Wire) -> None:
        self.bot, self.luck = bot, random.Random(1)
        self.crowd = Crowd(wire, self.luck)
        self.tables: list[SeatedGame] = []
        self._numbers = count()

    async def seed(self, games: int, level: str | None = None, **options: Any) -> list[SeatedGame]:
        first = next(self._numbers)
        self._numbers = count(first + games)
        numbers = range(first, first + games)
        matches = await seed_games(self.bot.context(), numbers, self.luck, level=level, **options)
        return list(map(SeatedGame.of, matches))

    async def fill(self, games: int, show: Progress) -> None:
        self.tables = [table for table in self.tables if not table.over]
        while missing := games - len(self.tables):
            show("starting games", len(self.tables), games)
            self.tables += await self.seed(min(missing, _SEED_BATCH))

    def some(self, moves: int) -> Iterator[SeatedGame]:
        """Different tables, so that no game gets two clicks at once."""
        self.luck.shuffle(self.tables)
        return islice((table for table in self.tables if not table.over), moves)


async def _has_tables(database: str) -> bool:
    engine = engines.connect(url := engines.url_of(database), 1)
    try:
        async with engine.connect() as connection:
            return await connection.run_sync(migrations.format_of) is not None
    except engines.ERRORS as error:
        raise explained(url, error) from None
    finally:
        await engine.dispose()


@asynccontextmanager
async def open_hall(games: int, show: Progress, database: str | None = None) -> AsyncIterator[Hall]:
    return_what_is_freed()  # as `uttt run` does
    # In the working folder, since the temporary one may be in memory, where a durable save is free.
    with TemporaryDirectory(prefix="uttt-bench-", dir=".") as folder:
        bot = Bot(Settings(database=database or str(Path(folder, "bench.db"))))
        try:
            if database and await _has_tables(database):
                raise UsageError(
                    "the benchmark fills its database with made-up games, so give it an empty one"
                )
            await (wire := Wire(bot)).connect()
            hall = Hall(bot, wire)
            await hall.fill(games, show)
            await hall.crowd.play(hall.some(200), AT_ONCE)  # draws the tiles
            hall.crowd.forget_times()
            yield hall
        finally:
            await bot.close()


@dataclass(frozen=True)
class Waits:
    """In milliseconds from a click."""

    p50: float
    p99: float

    @classmethod
    def of(cls, seconds: list[float]) -> "Waits":
        cuts = quantiles(seconds, n=100, method="inclusive")
        return cls(1000 * cuts[49], 1000 * cuts[98])


@dataclass(frozen=True)
class Load:
    moves_per_second: float
    processor_ms: float
    baseline_ms: float
    to_answer: Waits
    to_picture: Waits
    round_trips: float | None  # of a move, if a relay has counted them


async def load(
    games: int, moves: int, show: Progress, database: str | None = None, delay: float | None = None
) -> Load:
    """Nothing is subtracted: the stand-in for Discord, the players and the relay are counted as ours."""
    relay = Relay(database) if database and delay is not None else None
    async with (
        relay.listening() if relay else nullcontext(),
        open_hall(games, show, relay.url if relay else database) as hall,
    ):
        if relay and delay is not None:  # only now, since making up the games takes many round trips
            relay.delay, relay.round_trips = delay, 0
        crowd, wall, processor, baseline = hall.crowd, 0.0, 0.0, []
        for done in range(ROUNDS):
            show("moving", done, ROUNDS)
            tables = list(hall.some(moves // ROUNDS))
            began, used = time.perf_counter(), time.process_time()
            await crowd.play(iter(tables), AT_ONCE)
            await hall.bot.messages.receipts.flush(hall.bot.context())
            wall, processor = wall + time.perf_counter() - began, processor + time.process_time() - used
            for table in tables[:8]:
                position = table.game.position
                used = time.thread_time()  # a busy machine must not make the baseline look slow
                draw_afresh(position)
                baseline.append(time.thread_time() - used)
        made = len(crowd.to_picture)
        waits = Waits.of(crowd.to_answer), Waits.of(crowd.to_picture)
        trips = relay.round_trips / made if relay else None
        return Load(made / wall, 1000 * processor / made, 1000 * sum(baseline) / len(baseline), *waits, trips)


async def behind_the_ai(games: int, moves: int, show: Progress) -> tuple[Waits, Waits]:
    """The wait for the picture between people: with the AI idle, and with `AI_GAMES` turns waiting."""
    async with open_hall(games, show) as hall:
        waits: dict[bool, list[float]] = {False: [], True: []}
        thinking = hall.bot.ai_turns.jobs
        for done in range(ROUNDS):
            show("moving", done, ROUNDS)
            busy = done % 2 == 1
            hall.crowd.forget_times()
            for table in hall.some(moves // ROUNDS):
                if busy and len(thinking) < AI_GAMES:
                    await hall.seed(AI_GAMES + 15 - len(thinking), "max")
                    await asyncio.sleep(0.1)  # making up games blocks the loop, which no real ones do
                await hall.crowd.move(table)
            waits[busy] += hall.crowd.to_picture
            while thinking:
                await thinking.all_finished(1)
            await asyncio.sleep(0.1)
        return Waits.of(waits[False]), Waits.of(waits[True])


async def memory(games: int, moves: int, show: Progress) -> list[tuple[int, float]]:
    """The process's peak size in MB after each tenth of the moves, with some full-strength games too."""
    sizes, made = [], 0
    async with open_hall(games, show) as hall:
        for tenth in range(1, 11):
            await hall.seed(3, "max")
            while (left := moves * tenth // 10 - made) > 0:
                await hall.fill(games, show)
                show("moving", made, moves)
                await hall.crowd.play(hall.some(min(left, 1000)), AT_ONCE)
                made += len(hall.crowd.to_picture)
                hall.crowd.forget_times()
            sizes.append((made, peak_megabytes()))
    return sizes
