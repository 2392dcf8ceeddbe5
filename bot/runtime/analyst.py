"""Reviews, hints, puzzles and replays. They have a thread and an engine of their own, apart from games."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property, partial
from typing import TYPE_CHECKING, TypeVar

from bot.errors import PlayerError
from bot.runtime.turnstile import Turnstile
from uttt import Game, Position
from uttt_ai import Engine
from uttt_ai.coach import Hint, Verdict, hint, judge

if TYPE_CHECKING:
    from bot.client import Bot

T = TypeVar("T")

TABLE_MB = 8
MOST_WAITING = 40
GIVE_WAY = 0.25  # seconds; with a bound, so that a busy AI cannot stop a review for good
REPORTS = 4


class Analyst:
    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._executor = ThreadPoolExecutor(1, thread_name_prefix="analysis")
        self._turnstile: Turnstile[None] = Turnstile()
        self._turnstile.give_back(None)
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
            async with self._turnstile.turn(user_id):
                await self._bot.thinker.jobs.all_finished(GIVE_WAY)
                return await asyncio.get_running_loop().run_in_executor(self._executor, work)
        finally:
            self._waiting -= 1

    async def hint(self, user_id: int, position: Position) -> Hint:
        return await self.run(user_id, partial(hint, self._engine, position))

    async def judge(
        self, user_id: int, game: Game, report: Callable[[float], Awaitable[None]]
    ) -> list[Verdict]:
        """A verdict on each position. Each search is a turn of its own, so a hint waits for just one."""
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
