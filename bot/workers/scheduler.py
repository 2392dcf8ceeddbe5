"""Sleeping until the next stored deadline, and acting on it."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass

from bot.delivery.sync import MessageSync
from bot.model.clock import HOUR, MINUTE, SECOND
from bot.model.match import Match
from bot.service import deadlines
from bot.service.context import Context
from bot.workers.alarm import Alarm
from bot.workers.downtime import AFTER_A_FAULT, Downtime

log = logging.getLogger(__name__)

# Used while no live clock runs. After a crash, players may get back up to this much more than they lost.
SLOW_HEARTBEAT = 6 * HOUR
CHECK_TIMEOUT = 3  # seconds


@dataclass
class Scheduler:
    context: Callable[[], Context]
    alarm: Alarm
    downtime: Downtime
    messages: MessageSync

    def start(self) -> None:
        self.alarm.start(self._sweep, clear_first=False)

    async def stop(self) -> None:
        if self.alarm.is_running:
            await self.alarm.stop()
            await self.downtime.last_heartbeat(self.downtime.running, self.context())

    @property
    def healthy(self) -> bool:
        return self.alarm.is_running and self.downtime.running == self.downtime.own()

    async def _sweep(self) -> int | None:
        """Act on what is due, and return when to do so again."""
        began = self.context()
        try:
            silent = await self.downtime.check_silent()
            await self.downtime.restart_clocks()
            self.alarm.clear()
            times = [began.now + AFTER_A_FAULT if silent else None]
            if self.downtime.running.ids:
                times += await self._act(self.context())
        except Exception:
            log.exception("Could not check the deadlines, so the clocks are stopped")
            self.alarm.clear()
            self.downtime.database_failed(began.now)
            return None
        return min(filter(None, times), default=None)

    async def _act(self, context: Context) -> list[int | None]:
        outlook = await deadlines.fire_due(context, self.downtime.running, self.downtime.own(), self._confirm)
        times = [
            context.now + AFTER_A_FAULT if outlook.faults else outlook.next_due,
            await self.messages.catch_up(outlook.held),
            None if await context.db.scrub() else context.now + MINUTE,
        ]
        # With other processes about, something may be due that this one has not heard of.
        if outlook.live_clocks or context.settings.shard_ids:
            times.append(context.now + round(context.settings.heartbeat_seconds * SECOND))
        elif outlook.clocks:
            times.append(context.now + SLOW_HEARTBEAT)
        return times

    async def _confirm(self, matches: list[Match]) -> list[Match]:
        """Return those whose players could reach the bot until their time ran out.

        Their boards are tried too, so that one that is gone is recorded as such before the loss would be.
        """
        shard_of = self.downtime.own().shard_of
        latest = {shard_of(match.message.guild_id): match.deadline or 0 for match in matches}
        await asyncio.gather(
            self.messages.check(matches, CHECK_TIMEOUT),
            *(self.downtime.was_connected_at(shard_id, time) for shard_id, time in latest.items()),
        )
        return [match for match in matches if self.downtime.running.covers(match.message.guild_id)]
