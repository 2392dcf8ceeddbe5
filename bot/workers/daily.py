"""Sending the daily puzzle's reminders and posts."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass

import discord

from bot.delivery.failures import DISCORD_ERRORS, Failure, bounded, classify
from bot.i18n import language_for, speaker
from bot.model.clock import DAY, MINUTE, has_passed
from bot.model.people import Reminder, Server
from bot.model.shards import ShardSet
from bot.service.context import Context
from bot.service.learning import daily, puzzles
from bot.ui.daily import post_panel, reminder_panel
from bot.workers.alarm import Alarm

log = logging.getLogger(__name__)


@dataclass
class DailyWorker:
    """They go out one at a time, which keeps a busy minute far below Discord's limits."""

    client: discord.Client
    context: Callable[[], Context]
    shards: Callable[[], ShardSet]
    command_ids: Mapping[str, int]
    alarm: Alarm

    def start(self) -> None:
        self.alarm.start(self._sweep)
        self.wake()

    def wake(self) -> None:
        self.alarm.ring_by(0)

    async def stop(self) -> None:
        await self.alarm.stop()

    async def _sweep(self) -> int | None:
        try:
            return await self._send_due()
        except Exception:
            log.exception("Could not send the daily reminders and posts")
            return self.context().now + MINUTE

    async def _send_due(self) -> int | None:
        """Send what is due, and return when to look again."""
        while True:
            reminder, server = await daily.upcoming(context := self.context(), self.shards())
            if reminder and has_passed(reminder.due_at, context.now):
                await self._remind(reminder)
            elif server and has_passed(server.puzzle_at, context.now):
                await self._post(server)
            else:
                # Another process may store a reminder, which is due a day later.
                elsewhere = context.now + DAY if context.settings.shard_ids else None
                times = reminder.due_at if reminder else None, server.puzzle_at if server else None, elsewhere
                return min(filter(None, times), default=None)

    async def _remind(self, reminder: Reminder) -> None:
        async def send() -> None:
            direct = await self.client.create_dm(discord.Object(reminder.user_id))
            await direct.send(**panel.arguments(self.command_ids))

        if due := await daily.take_reminder(self.context(), reminder):
            panel = reminder_panel(speaker(reminder.language), due)
            if await _is_refused(self.client, send()):
                await daily.stop_reminding(self.context(), reminder.user_id)

    async def _post(self, server: Server) -> None:
        if await daily.take_post(context := self.context(), server):
            guild = self.client.get_guild(server.server_id)
            _ = speaker(server.language or language_for(str(guild.preferred_locale if guild else "")))
            panel = await asyncio.to_thread(post_panel, _, puzzles.of_day(context.now // DAY))
            channel = self.client.get_partial_messageable(server.puzzle_channel_id or 0)
            if await _is_refused(self.client, channel.send(**panel.arguments(self.command_ids))):
                await daily.post_refused(self.context(), server.server_id)


async def _is_refused(client: discord.Client, sending: Awaitable[object]) -> bool:
    """One that is lost to a passing failure is not repeated, since the next day brings another."""
    try:
        async with bounded(client):
            await sending
    except DISCORD_ERRORS as error:
        log.info("A daily reminder or post was not sent: %r", error)
        return classify(error) is not Failure.PASSING
    return False
