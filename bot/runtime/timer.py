"""Sleeps until the next stored deadline, and keeps track of when the bot was down."""

from __future__ import annotations

import asyncio
import logging
from contextlib import suppress
from typing import TYPE_CHECKING

from bot.model.clock import HOUR, SECOND
from bot.service import deadlines, uptime
from bot.storage import engines

if TYPE_CHECKING:
    from bot.client import Bot

log = logging.getLogger(__name__)

SLOW_HEARTBEAT = 6 * HOUR  # with no live clock running, a crash refunds at most this much too much
AFTER_A_FAULT = 30 * SECOND
_WAKE = "uttt_timer"


class Timer:
    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._task: asyncio.Task[None] | None = None
        self._alarm: int | None = None
        self._offline = False
        self._refund: asyncio.Task[None] | None = None

    async def start(self) -> None:
        await self._resume()
        self._task = asyncio.create_task(self._run())

    async def stop(self) -> None:
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])

    @property
    def healthy(self) -> bool:
        return self._task is not None and not self._task.done() and not self._offline

    def wake_by(self, time: int | None) -> None:
        if time is not None and (self._alarm is None or time < self._alarm):
            self._alarm = time
            self._bot.dispatch(_WAKE)

    async def gone_offline(self) -> None:
        """Nobody can reach the bot, so no deadline may pass."""
        if not self._offline:
            self._offline = True
            await uptime.heartbeat(self._bot.context())

    async def back_online(self) -> None:
        """Refund the outage. Whoever calls this meanwhile waits, and is judged by the new deadlines."""
        if self._offline:
            if self._refund is None or self._refund.done():
                self._refund = asyncio.create_task(self._resume())
            await asyncio.shield(self._refund)

    async def _resume(self) -> None:
        await deadlines.resume(self._bot.context())
        self._offline = False
        self.wake_by(self._bot.now())

    async def _run(self) -> None:
        try:
            while True:
                await self._sleep()
                self._alarm = None
                if not self._offline:
                    self.wake_by(await self._sweep())
        finally:
            if not self._offline:
                with suppress(*engines.ERRORS):  # then the last heartbeat has to do
                    await uptime.heartbeat(self._bot.context())

    async def _sleep(self) -> None:
        # `wait_for` rather than an event: simcord knows it for an idle wait, on a clock that tests control.
        while self._alarm is None or self._alarm > self._bot.now():
            timeout = None if self._alarm is None else (self._alarm - self._bot.now()) / SECOND
            with suppress(TimeoutError):
                await self._bot.wait_for(_WAKE, timeout=timeout)

    async def _sweep(self) -> int | None:
        """Act on what is due, and return when to look again."""
        context = self._bot.context()
        try:
            await self._bot.courier.receipts.flush(context)
            outlook = await deadlines.fire_due(context)
        except Exception:
            log.exception("Could not check the deadlines")
            return context.now + AFTER_A_FAULT
        if outlook.faults:
            return context.now + AFTER_A_FAULT
        times = [outlook.next_due]
        # With other processes about, something may be due that this one has not heard of.
        if outlook.live_clocks or context.settings.shard_ids:
            times.append(context.now + round(context.settings.heartbeat_seconds * SECOND))
        elif outlook.clocks:
            times.append(context.now + SLOW_HEARTBEAT)
        return min(filter(None, times), default=None)
