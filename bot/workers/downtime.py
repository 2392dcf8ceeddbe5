"""Stopping the clocks whenever players cannot move, and refunding that time afterwards."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from bot.model.clock import MINUTE, SECOND
from bot.model.shards import ShardSet
from bot.service import deadlines, downtime
from bot.service.context import Context
from bot.storage import engines
from bot.workers.alarm import Alarm

AFTER_A_FAULT = 10 * SECOND
OVERSLEPT = MINUTE  # an alarm this late means that the machine was suspended


class Downtime:
    """A shard's clocks run only while it is connected and the database takes moves."""

    def __init__(self, context: Callable[[], Context], own: Callable[[], ShardSet], alarm: Alarm) -> None:
        self._context, self.own, self._alarm = context, own, alarm
        self._connected: set[int] = set()
        self._running: set[int] = set()
        self._stopped_at: dict[int, int] = {}  # where known; otherwise the last heartbeat stands for it
        self._refunding = asyncio.Lock()

    @property
    def running(self) -> ShardSet:
        return ShardSet(self.own().count, tuple(sorted(self._running)))

    async def connected(self, shard_id: int) -> None:
        """Players there can reach the bot. This returns once any time when they could not is refunded."""
        self._connected.add(shard_id)
        await self.restart_clocks()

    async def disconnected(self, shard_id: int) -> None:
        running = self.running
        self._connected.discard(shard_id)
        self._stop_clocks({shard_id}, self._context().now)
        await self.last_heartbeat(running)

    async def last_heartbeat(self, running: ShardSet) -> None:
        with suppress(*engines.ERRORS):  # then the one before has to do
            await downtime.heartbeat(self._context(), running, self.own())

    def database_failed(self, since: int) -> None:
        self._stop_clocks(set(self._running), since)
        self._alarm.ring_by(self._context().now + AFTER_A_FAULT)

    def _stop_clocks(self, shards: set[int], since: int) -> None:
        self._stopped_at |= dict.fromkeys(shards & self._running, since)
        self._running -= shards

    async def restart_clocks(self) -> None:
        if self._alarm.is_late_by(OVERSLEPT):
            self._running.clear()
        if self._connected <= self._running:
            return  # without yielding, so that a click keeps its place ahead of its deadline
        async with self._refunding:
            if stopped := self._connected - self._running:
                shards = ShardSet(self.own().count, tuple(sorted(stopped)))
                await deadlines.resume(self._context(), shards, self._stopped_at)
                for shard_id in stopped & self._connected:
                    self._stopped_at.pop(shard_id, None)
                    self._running.add(shard_id)
                self._alarm.clear()
                self._alarm.ring_by(0)
