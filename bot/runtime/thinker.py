"""Plays the AI's turns, off the event loop and a bounded number at a time."""

from __future__ import annotations

import asyncio
import logging
import os
import random
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING

from bot.model.match import Match
from bot.runtime.tasks import Jobs
from bot.service import displays, games, levels
from bot.service.displays import Key
from uttt_ai import Engine, warm_up

if TYPE_CHECKING:
    from bot.client import Bot

log = logging.getLogger(__name__)


class Thinker:
    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._engines: list[Engine] = []
        self._idle: asyncio.Queue[Engine] = asyncio.Queue()
        self._executor = ThreadPoolExecutor(bot.settings.searches, thread_name_prefix="search")
        self.jobs = Jobs(self._take_turn)

    async def start(self) -> None:
        settings = self._bot.settings
        if settings.cache_dir:
            os.environ["UTTT_CACHE_DIR"] = settings.cache_dir  # it may have come from .env
        log.info("Loading the AI. The first start compiles it, which can take a minute.")
        await asyncio.to_thread(warm_up)
        for _ in range(settings.searches):
            self._engines.append(Engine(table_mb=settings.table_mb, threads=settings.threads))
            self._idle.put_nowait(self._engines[-1])

    async def close(self) -> None:
        """An unplayed turn stays due, so nothing is worth waiting for."""
        await self.jobs.close(patience=0)
        for engine in self._engines:
            engine.stop()
        self._executor.shutdown(wait=False, cancel_futures=True)

    async def _take_turn(self, key: Key) -> None:
        engine = await self._idle.get()
        try:
            scene = await displays.scene(self._bot.context(), key)
            match = scene.item if scene else None
            if not (isinstance(match, Match) and match.ai_to_move):
                return
            position, think_ms = match.position, self._bot.settings.think_ms
            try:
                move, weakened = (
                    await asyncio.get_running_loop().run_in_executor(
                        self._executor,
                        lambda: engine.choose(position, levels.of(match), movetime_ms=think_ms),
                    ),
                    False,
                )
            except Exception:
                log.exception("The search failed in game %d, so the AI plays any move", match.id)
                move, weakened = random.choice(position.legal_moves), True
        finally:
            self._idle.put_nowait(engine)
        await games.ai_move(self._bot.context(), match, move, weakened=weakened)
