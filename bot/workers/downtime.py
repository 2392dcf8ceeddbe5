"""Stopping the clocks whenever players cannot move, and refunding that time afterwards."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

from bot.model.clock import MINUTE, SECOND
from bot.model.shards import ShardSet
from bot.model.steady_time import SteadyTime
from bot.service import downtime
from bot.service.context import Context
from bot.storage import engines
from bot.storage.database import STALL
from bot.workers.alarm import Alarm
from bot.workers.gateway import Gateway

log = logging.getLogger(__name__)

AFTER_A_FAULT = 10 * SECOND
OVERSLEPT = MINUTE  # an alarm this late means that the machine was suspended


@dataclass
class Downtime:
    """A shard's clocks run only while it is connected and the database takes moves."""

    context: Callable[[], Context]
    own: Callable[[], ShardSet]
    time: SteadyTime
    gateway: Gateway
    alarm: Alarm
    _connected: set[int] = field(default_factory=set)
    _silent: set[int] = field(default_factory=set)  # still open, but with a heartbeat unanswered
    _running: set[int] = field(default_factory=set)
    _started_at: dict[int, int] = field(default_factory=dict)
    _stopped_at: dict[int, int] = field(
        default_factory=dict
    )  # where known; else the last heartbeat stands for it
    _refunding: asyncio.Lock = field(default_factory=asyncio.Lock)

    @property
    def running(self) -> ShardSet:
        return self._shards(self._running)

    def _shards(self, ids: set[int]) -> ShardSet:
        return ShardSet(self.own().count, tuple(sorted(ids)))

    def heard_from(self, shard_id: int) -> None:
        """Players there can reach the bot."""
        self._connected.add(shard_id)
        self._silent.discard(shard_id)
        if shard_id not in self._running or self.time.jump:
            self.alarm.ring_by(0)

    async def disconnected(self, shard_id: int) -> None:
        running = self._shards({shard_id} & self._running)
        since = self.time.now() - self.gateway.silent_for(shard_id)
        self._connected.discard(shard_id)
        self._silent.discard(shard_id)
        self._stop_clocks({shard_id}, since)
        await self.last_heartbeat(running, self.context().at(since))

    async def was_connected_at(self, shard_id: int, time: int) -> bool:
        """Return whether a move made by `time` would have arrived. If not, the shard's clocks stop."""
        if (
            not await self.gateway.heard_within(shard_id, self.time.now() - time)
            and shard_id in self._connected
        ):
            log.warning("Shard %d has gone silent, so its clocks are stopped", shard_id)
            await self.disconnected(shard_id)
            self._silent.add(shard_id)
        return shard_id in self._running

    async def check_silent(self) -> bool:
        """Notice the silent shards that speak again, and return whether any is left."""
        for shard_id in list(self._silent):
            if await self.gateway.heard_within(shard_id, 0):
                self.heard_from(shard_id)
        return bool(self._silent)

    async def last_heartbeat(self, running: ShardSet, context: Context) -> None:
        with suppress(*engines.ERRORS):  # then the one before has to do
            await downtime.heartbeat(context, running, self.own())

    def database_failed(self, since: int) -> None:
        self._stop_clocks(set(self._running), since)
        self.alarm.ring_by(self.time.now() + AFTER_A_FAULT)

    def database_stalled(self, seconds: float) -> None:
        """It may have been frozen since the heartbeat before the transaction that noticed."""
        log.warning("The database took %.0f seconds to answer, which is refunded to the players", seconds)
        self.database_failed(
            self.time.now() - round((seconds + self.context().settings.heartbeat_seconds) * SECOND)
        )

    def _stop_clocks(self, shards: set[int], since: int) -> None:
        # The time before the clocks last started has been refunded already.
        self._stopped_at |= {each: max(since, self._started_at[each]) for each in shards & self._running}
        self._running -= shards

    async def restart_clocks(self) -> None:
        """Refund the time that connected shards have been stopped, and any jump of the system's clock."""
        if self.alarm.is_late_by(OVERSLEPT):
            self._running.clear()
        if self._connected <= self._running and not self.time.jump:
            return  # without yielding, so that a click keeps its place ahead of its deadline
        async with self._refunding:
            context, jump = self.context(), self.time.jump
            if jump:
                log.warning(
                    "The system's clock has jumped by %+d seconds, and the games' deadlines too",
                    jump // SECOND,
                )
                self._stop_clocks(set(self._running), context.now)
            stopped = self._connected - self._running
            if stopped:
                await downtime.resume(context.at(context.now + jump), self._shards(stopped), self._stopped_at)
                self._started_at |= dict.fromkeys(stopped, context.now + jump)
                self.alarm.clear()
            self.time.follow(jump)
            for shard_id in stopped:
                self._stopped_at.pop(shard_id, None)
            self._running |= stopped & self._connected
            if self.time.now() - context.now > STALL * SECOND:  # the refund itself waited out a freeze
                self._stop_clocks(stopped, context.now)
            if stopped:
                self.alarm.ring_by(0)
