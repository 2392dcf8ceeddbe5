"""Sleeping until the next stored deadline, and acting on it."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass

from bot.delivery.receipts import Receipts
from bot.model.clock import HOUR, SECOND
from bot.service import deadlines
from bot.service.context import Context
from bot.workers.alarm import Alarm
from bot.workers.downtime import AFTER_A_FAULT, Downtime

log = logging.getLogger(__name__)

SLOW_HEARTBEAT = 6 * HOUR  # with no live clock running, a crash refunds at most this much too much


@dataclass
class Scheduler:
    context: Callable[[], Context]
    alarm: Alarm
    downtime: Downtime
    receipts: Receipts
    _task: asyncio.Task[None] | None = None

    def start(self) -> None:
        self._task = asyncio.create_task(self._run())

    async def stop(self) -> None:
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])

    @property
    def healthy(self) -> bool:
        return bool(self._task and not self._task.done()) and self.downtime.running == self.downtime.own()

    async def _run(self) -> None:
        try:
            while True:
                await self.alarm.wait()
                self.alarm.ring_by(await self._sweep())
        finally:
            await self.downtime.last_heartbeat(self.downtime.running)

    async def _sweep(self) -> int | None:
        """Act on what is due, and return when to do so again."""
        began = self.context().now
        try:
            await self.downtime.restart_clocks()
            self.alarm.clear()
            if not self.downtime.running.ids:
                return None
            await self.receipts.flush(context := self.context())
            outlook = await deadlines.fire_due(context, self.downtime.running, self.downtime.own())
        except Exception:
            log.exception("Could not check the deadlines, so the clocks are stopped")
            self.alarm.clear()
            self.downtime.database_failed(began)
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
