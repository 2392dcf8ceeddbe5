"""Sleeps until the next stored deadline, and stops the clocks whenever players cannot move."""

from __future__ import annotations

import asyncio
import logging
from contextlib import suppress
from typing import TYPE_CHECKING

from bot.model.clock import HOUR, MINUTE, SECOND
from bot.model.share import Share
from bot.service import deadlines, uptime
from bot.storage import engines

if TYPE_CHECKING:
    from bot.client import Bot

log = logging.getLogger(__name__)

SLOW_HEARTBEAT = 6 * HOUR  # with no live clock running, a crash refunds at most this much too much
AFTER_A_FAULT = 10 * SECOND
OVERSLEPT = MINUTE  # an alarm this late means that the machine was suspended
_WAKE = "uttt_timer"


class Timer:
    """A shard's clocks run only while it is connected and the database takes moves."""

    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._task: asyncio.Task[None] | None = None
        self.alarm: int | None = None
        self._connected: set[int] = set()
        self._running: set[int] = set()
        self._stopped_at: dict[int, int] = {}  # where known; otherwise the last heartbeat stands for it
        self._refunding = asyncio.Lock()

    def start(self) -> None:
        self._task = asyncio.create_task(self._run())

    async def stop(self) -> None:
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])

    @property
    def healthy(self) -> bool:
        alive = self._task is not None and not self._task.done()
        return alive and self._running == set(self._bot.share.shards)

    def wake_by(self, time: int | None) -> None:
        if time is not None and (self.alarm is None or time < self.alarm):
            self.alarm = max(time, self._bot.now())
            self._bot.dispatch(_WAKE)

    async def connected(self, shard_id: int) -> None:
        """Players there can reach the bot. Returns once any time when they could not is refunded."""
        self._connected.add(shard_id)
        await self._restart_clocks()

    async def disconnected(self, shard_id: int) -> None:
        running = self._share(self._running)
        self._connected.discard(shard_id)
        self._stop_clocks({shard_id}, self._bot.now())
        with suppress(*engines.ERRORS):
            await uptime.heartbeat(self._bot.context(), running, self._bot.share)

    def database_failed(self, since: int) -> None:
        self._stop_clocks(set(self._running), since)
        self.wake_by(self._bot.now() + AFTER_A_FAULT)

    def _stop_clocks(self, shards: set[int], since: int) -> None:
        self._stopped_at |= dict.fromkeys(shards & self._running, since)
        self._running -= shards

    def _share(self, shards: set[int]) -> Share:
        return Share(self._bot.share.count, tuple(sorted(shards)))

    async def _restart_clocks(self) -> None:
        if self.alarm is not None and self._bot.now() > self.alarm + OVERSLEPT:
            self._running.clear()
        if self._connected <= self._running:
            return  # without yielding, so that a click keeps its place ahead of its deadline
        async with self._refunding:
            if stopped := self._connected - self._running:
                await deadlines.resume(self._bot.context(), self._share(stopped), self._stopped_at)
                for shard_id in stopped & self._connected:
                    self._stopped_at.pop(shard_id, None)
                    self._running.add(shard_id)
                self.alarm = None
                self.wake_by(self._bot.now())

    async def _run(self) -> None:
        try:
            while True:
                await self._sleep()
                self.wake_by(await self._sweep())
        finally:
            with suppress(*engines.ERRORS):  # then the last heartbeat has to do
                await uptime.heartbeat(self._bot.context(), self._share(self._running), self._bot.share)

    async def _sleep(self) -> None:
        # `wait_for` rather than an event: simcord knows it for an idle wait, on a clock that tests control.
        while self.alarm is None or self.alarm > self._bot.now():
            timeout = None if self.alarm is None else (self.alarm - self._bot.now()) / SECOND
            with suppress(TimeoutError):
                await self._bot.wait_for(_WAKE, timeout=timeout)

    async def _sweep(self) -> int | None:
        """Act on what is due, and return when to look again."""
        began = self._bot.now()
        try:
            await self._restart_clocks()
            self.alarm, context = None, self._bot.context()
            if not self._running:
                return None
            await self._bot.courier.receipts.flush(context)
            outlook = await deadlines.fire_due(context, self._share(self._running), self._bot.share)
        except Exception:
            log.exception("Could not check the deadlines, so the clocks are stopped")
            self.alarm = None
            self.database_failed(began)
            return None
        if outlook.faults:
            return context.now + AFTER_A_FAULT
        times = [outlook.next_due]
        # With other processes about, something may be due that this one has not heard of.
        if outlook.live_clocks or context.settings.shard_ids:
            times.append(context.now + round(context.settings.heartbeat_seconds * SECOND))
        elif outlook.clocks:
            times.append(context.now + SLOW_HEARTBEAT)
        return min(filter(None, times), default=None)
