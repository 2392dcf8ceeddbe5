"""Reviews, hints, puzzles and replays. They have a thread and an engine of their own, apart from games."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property, partial
from typing import TypeVar

from bot.errors import PlayerError
from bot.workers.fair_pool import FairPool
from uttt import Game, Position
from uttt_ai import Engine
from uttt_ai.coach import Hint, Verdict, hint, judge

T = TypeVar("T")

TABLE_MB = 8
MOST_WAITING = 40
GIVE_WAY = 0.25  # seconds; with a bound, so that a busy AI cannot stop a review for good
REPORTS = 4


class Analysis:
    """`give_way` waits, for at most the given seconds, until the AI has played its turns."""

    def __init__(self, give_way: Callable[[float], Awaitable[None]]) -> None:
        self._give_way = give_way
        self._executor = ThreadPoolExecutor(1, thread_name_prefix="analysis")
        self._pool: FairPool[None] = FairPool()
        self._pool.release(None)
        self._waiting = 0
        self._reviewing: set[int] = set()

    @cached_property
    def _engine(self) -> Engine:
        return Engine(table_mb=TABLE_MB)

    def close(self) -> None:
        self._executor.shutdown(wait=False, cancel_futures=True)

    def _require_room(self) -> None:
        if self._waiting >= MOST_WAITING:
            raise PlayerError("I have too much to work out right now. Please try again in a minute.")

    async def run(self, user_id: int, work: Callable[[], T]) -> T:
        self._require_room()
        return await self._in_turn(user_id, work)

    async def _in_turn(self, user_id: int, work: Callable[[], T]) -> T:
        self._waiting += 1
        try:
            async with self._pool.acquire(user_id):
                await self._give_way(GIVE_WAY)
                return await asyncio.get_running_loop().run_in_executor(self._executor, work)
        finally:
            self._waiting -= 1

    async def hint(self, user_id: int, position: Position) -> Hint:
        return await self.run(user_id, partial(hint, self._engine, position))

    async def judge(
        self, user_id: int, game: Game, report: Callable[[float], Awaitable[None]]
    ) -> list[Verdict]:
        """Return a verdict on each position. Each search queues by itself, so a hint waits for one."""
        self._require_room()
        if user_id in self._reviewing:
            raise PlayerError("I am still reviewing a game for you. Ask again when it is ready.")
        self._reviewing.add(user_id)
        try:
            positions, verdicts = game.positions(), []
            # Backwards, so that what is proven about the ending is in the table for the moves before it.
            for done, position in enumerate(reversed(positions)):
                if done % (len(positions) // REPORTS + 1) == 0:
                    await report(done / len(positions))
                verdicts.append(await self._in_turn(user_id, partial(judge, self._engine, position)))
            return verdicts[::-1]
        finally:
            self._reviewing.remove(user_id)
