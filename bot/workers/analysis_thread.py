"""The one thread that slow work shares, such as reviews, replays and puzzles. It lets the AI go first."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar

from bot.errors import PlayerError
from bot.workers.engine_thread import EngineThread
from bot.workers.fair_pool import FairPool
from uttt_ai import Engine

T = TypeVar("T")
TABLE_MB = 8
MAX_WAITING = 40
GIVE_WAY = 0.25  # seconds; with a bound, so that a busy AI cannot stop the work for good


class AnalysisThread:
    """`give_way` waits, for at most the given seconds, until the AI has played its turns."""

    def __init__(self, give_way: Callable[[float], Awaitable[None]]) -> None:
        self._give_way = give_way
        self._thread = EngineThread("analysis", partial(Engine, table_mb=TABLE_MB))
        self._pool: FairPool[None] = FairPool()
        self._pool.release(None)
        self._waiting = 0

    @property
    def engine(self) -> Engine:
        """Whatever it says about a game has to be worked out within `fair_play.analysing`."""
        return self._thread.engine

    @property
    def is_healthy(self) -> bool:
        return not self._thread.is_stuck

    def close(self) -> None:
        self._thread.close()

    def require_room(self) -> None:
        if self._waiting >= MAX_WAITING:
            raise PlayerError("I have too much to work out right now. Please try again in a minute.")

    async def run(self, user_id: int, work: Callable[[], T]) -> T:
        """Do one short piece of work, when the AI has had the chance to move first."""
        self.require_room()
        return await self.in_turn(user_id, work, gives_way=True)

    async def in_turn(self, user_id: int, work: Callable[[], T], *, gives_way: bool) -> T:
        self._waiting += 1
        try:
            if gives_way:
                await self._give_way(GIVE_WAY)
            async with self._pool.acquire(user_id):
                return await self._thread.run(work)
        finally:
            self._waiting -= 1
