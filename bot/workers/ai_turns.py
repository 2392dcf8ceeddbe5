"""Playing the AI's turns: off the event loop, a bounded number at a time, and fairly between players."""

import gc
import logging
import random
import time
from collections import Counter
from collections.abc import Callable
from functools import cache, partial

from bot.jobs import Jobs, in_thread
from bot.model.match import Match
from bot.service import items, levels
from bot.service.context import Context
from bot.service.games import moves
from bot.settings import Settings
from bot.workers.engine_thread import EngineThread
from bot.workers.fair_pool import FairPool
from uttt import Move
from uttt_ai import Engine, warm_up
from uttt_ai.libraries import release_libraries

log = logging.getLogger(__name__)

# Turns waiting, for each search that may run at once.
FULL_THOUGHT = 4  # beyond this thinking is shortened, so that the wait stays this many think times
NO_NEW_GAMES = 200
MAX_WAITING = 400  # further turns wait in the database
SHORTEST_MS = 10


class AiTurns:
    def __init__(self, context: Callable[[], Context], settings: Settings) -> None:
        self._context, self._settings = context, settings
        new_engine = partial(Engine, table_mb=settings.table_mb, threads=settings.threads)
        self._threads = [EngineThread("search", new_engine) for _ in range(settings.searches)]
        self._pool: FairPool[EngineThread] = FairPool()
        self._opponents: dict[int, int] = {}  # of each match whose turn is not yet played
        self.jobs = Jobs(self._take_turn)

    async def start(self) -> None:
        self._settings.export_cache_dir()
        await in_thread(_load_once)
        for thread in self._threads:
            self._pool.release(thread)

    async def close(self, timeout: float) -> None:
        await self.jobs.close(timeout)
        for thread in self._threads:
            thread.close()

    @property
    def is_healthy(self) -> bool:
        return not any(thread.is_stuck for thread in self._threads)

    @property
    def _load(self) -> float:
        return len(self.jobs) / self._settings.searches

    @property
    def is_full(self) -> bool:
        return self._load >= NO_NEW_GAMES

    async def played(self, match_id: int) -> None:
        await self.jobs.finished(match_id)

    def request(self, match: Match) -> None:
        if self._load < MAX_WAITING:
            self._opponents[match.id] = min(match.people, default=0)
            self.jobs.request(match.id)

    def _allowed_ms(self, opponent: int) -> int:
        """Waiting players have equal parts of the time, so the one with most turns is shortened first."""
        turns = Counter(self._opponents.values())
        budget = self._settings.think_ms * FULL_THOUGHT * self._settings.searches
        return min(self._settings.think_ms, max(SHORTEST_MS, budget // (len(turns) * turns[opponent])))

    async def _take_turn(self, match_id: int) -> None:
        try:
            await self._play(match_id, self._opponents[match_id])
        finally:
            if not self.jobs.is_wanted(match_id):
                del self._opponents[match_id]

    async def _play(self, match_id: int, opponent: int) -> None:
        async with self._pool.acquire(opponent) as thread:
            match = await items.latest(self._context(), Match, match_id)
            if not (match and match.ai_turn_is_claimed_by(self._context().process)):
                return
            full, allowed = self._settings.think_ms, self._allowed_ms(opponent)
            try:
                search = partial(_choose, thread.engine, match, allowed, full)
                move, weakened = await thread.run(search, thinking=allowed / 1000)
            except Exception:
                log.exception("The search failed in game %d, so the AI plays any move", match.id)
                move, weakened = random.choice(match.position.legal_moves), True
        await moves.ai_move(self._context(), match, move, weakened=weakened)


@cache
def _load_once() -> None:
    warm_up()
    release_libraries()
    # Everything is imported by now. Walking it all in each full collection would stall moves for 200 ms.
    gc.collect()
    gc.freeze()
    gc.set_threshold(5000)  # by default, each move would bring several collections


def _choose(engine: Engine, match: Match, allowed_ms: int, full_ms: int) -> tuple[Move, bool]:
    """Return the move, and whether it may be weaker than the level's own."""
    assert match.ai
    start = time.perf_counter()
    level = levels.of(match.ai)
    move = engine.choose(match.position, level, movetime_ms=allowed_ms)
    # A level that is bounded by nodes, and answered well within its time, was not cut short.
    quick = level.nodes is not None and (time.perf_counter() - start) * 1000 < allowed_ms / 3
    return move, allowed_ms < full_ms and not quick
