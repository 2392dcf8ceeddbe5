"""Plays the AI's turns: off the event loop, a bounded number at a time, and fairly between players."""

from __future__ import annotations

import asyncio
import gc
import logging
import random
import time
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import TYPE_CHECKING

from bot.errors import PlayerError
from bot.model.match import Match
from bot.runtime.tasks import Jobs
from bot.runtime.turnstile import Turnstile
from bot.service import displays, games, levels
from uttt import Move
from uttt_ai import Engine, warm_up

if TYPE_CHECKING:
    from bot.client import Bot

log = logging.getLogger(__name__)

# Turns waiting, for each search that may run at once.
FULL_THOUGHT = 4  # beyond this thinking is shortened, so that the wait stays this many think times
NO_NEW_GAMES = 200
MOST_WAITING = 400  # further turns wait in the database
SHORTEST_MS = 10


class Thinker:
    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._engines: list[Engine] = []
        self._turnstile: Turnstile[Engine] = Turnstile()
        self._executor = ThreadPoolExecutor(bot.settings.searches, thread_name_prefix="search")
        self._opponents: dict[int, int] = {}  # of each waiting match
        self.jobs = Jobs(self._take_turn)

    async def start(self) -> None:
        settings = self._bot.settings
        settings.export_cache_dir()
        log.info("Loading the AI. The first start compiles it, which can take a minute.")
        await asyncio.to_thread(_load_once)
        for _ in range(settings.searches):
            self._engines.append(Engine(table_mb=settings.table_mb, threads=settings.threads))
            self._turnstile.give_back(self._engines[-1])

    async def close(self, patience: float) -> None:
        await self.jobs.close(patience)
        for engine in self._engines:
            engine.stop()
        self._executor.shutdown(wait=False, cancel_futures=True)

    @property
    def _load(self) -> float:
        return len(self.jobs) / self._bot.settings.searches

    def require_room(self) -> None:
        if self._load >= NO_NEW_GAMES:
            raise PlayerError(
                "The AI has too many games right now. Try again in a minute, or `/challenge` a friend."
            )

    def request(self, match: Match) -> None:
        if self._load < MOST_WAITING:
            self._opponents[match.id] = min(match.people, default=0)
            self.jobs.request(match.id)

    async def _take_turn(self, match_id: int) -> None:
        async with self._turnstile.turn(self._opponents.pop(match_id, 0)) as engine:
            match = await displays.latest(self._bot.context(), Match, match_id)
            if not (match and match.ai_to_move and match.thinker == self._bot.process):
                return
            full = self._bot.settings.think_ms
            allowed = min(full, max(SHORTEST_MS, round(full * FULL_THOUGHT / self._load)))
            loop = asyncio.get_running_loop()
            move, weakened = await loop.run_in_executor(self._executor, _choose, engine, match, allowed, full)
        await games.ai_move(self._bot.context(), match, move, weakened=weakened)


@cache
def _load_once() -> None:
    warm_up()
    # Everything is imported by now. Walking it all in each full collection would stall moves for 200 ms.
    gc.collect()
    gc.freeze()


def _choose(engine: Engine, match: Match, allowed_ms: int, full_ms: int) -> tuple[Move, bool]:
    """The move, and whether it may be weaker than the level's own."""
    start = time.perf_counter()
    try:
        level = levels.of(match)
        move = engine.choose(match.position, level, movetime_ms=allowed_ms)
    except Exception:
        log.exception("The search failed in game %d, so the AI plays any move", match.id)
        return random.choice(match.position.legal_moves), True
    # A search starts no new depth late in its time, so only a much quicker one was surely not cut.
    quick = level.nodes is not None and (time.perf_counter() - start) * 1000 < allowed_ms / 3
    return move, allowed_ms < full_ms and not quick
