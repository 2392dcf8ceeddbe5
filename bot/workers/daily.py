"""Sending the daily puzzle's reminders and posts."""

import logging
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

import discord

from bot.delivery.failures import (
    DISCORD_ERRORS,
    Failure,
    bounded,
    classify,
    is_closed_to_dms,
    is_worth_retrying,
)
from bot.i18n import language_for, speaker
from bot.model.clock import DAY, has_passed
from bot.model.puzzles import Reminder
from bot.model.people import Server
from bot.model.retries import wait_before_retry
from bot.model.shards import ShardSet
from bot.service.context import Context
from bot.service.learning import daily, puzzles
from bot.threads import in_thread
from bot.ui.daily import post_panel, reminder_panel
from bot.ui.panel import Panel
from bot.workers.alarm import Alarm

log = logging.getLogger(__name__)


MOST_RETRIES = 7  # about ten minutes, after which one waits for the next day, so that the others can go


@dataclass
class DailyWorker:
    """They go out one at a time, which keeps a busy minute far below Discord's limits."""

    client: discord.Client
    context: Callable[[], Context]
    shards: Callable[[], ShardSet]
    command_ids: Mapping[str, int]
    alarm: Alarm
    _retries: int = 0  # of the one that is due first
    _paused_until: int = 0

    def start(self) -> None:
        self.alarm.start(self._sweep)
        self.wake()

    def wake(self) -> None:
        self.alarm.ring_by(0)

    async def stop(self) -> None:
        await self.alarm.stop()

    async def _sweep(self) -> int | None:
        """Send the first that is due, and return when to look again."""
        context = self.context()
        if context.now < self._paused_until:
            return self._paused_until
        reminder, server = await daily.upcoming(context, self.shards())
        if reminder and has_passed(reminder.due_at, context.now):
            is_done = await self._remind(reminder)
        elif server and has_passed(server.puzzle_at, context.now):
            is_done = await self._post(server)
        else:
            # Another process may store a reminder, which is due a day later.
            elsewhere = context.now + DAY if context.settings.shard_ids else None
            times = reminder.due_at if reminder else None, server.puzzle_at if server else None, elsewhere
            return min(filter(None, times), default=None)
        # All the others wait too, since Discord may have failed because they come too fast.
        self._paused_until = self.context().now + (0 if is_done else wait_before_retry(self._retries))
        self._retries = 0 if is_done else self._retries + 1
        return self._paused_until

    def _is_tried_again(self, error: Exception) -> bool:
        log.info("A daily reminder or post was not sent: %r", error)
        return self._retries < MOST_RETRIES and is_worth_retrying(error, self._retries)

    async def send_dm(
        self, user_id: int, panel: Panel, channel_id: int | None = None, nonce: str | None = None
    ) -> int:
        """Return the id of the DM, or raise one of `DISCORD_ERRORS`."""
        async with bounded(self.client):
            channel_id = channel_id or (await self.client.create_dm(discord.Object(user_id))).id
            channel = self.client.get_partial_messageable(channel_id)
            arguments: dict[str, Any] = panel.arguments(self.command_ids) | {"nonce": nonce}
            await channel.send(**arguments)
        return channel_id

    async def _remind(self, reminder: Reminder) -> bool:
        """Return False if it is to be tried again."""
        if (due := await daily.take_reminder(self.context(), reminder)) is None:
            return True
        user_id, channel_id = reminder.user_id, reminder.channel_id
        try:
            panel = reminder_panel(speaker(reminder.language), due)
            channel_id = await self.send_dm(
                user_id, panel, channel_id, f"{user_id:x} {reminder.due_at // DAY}"
            )
        except DISCORD_ERRORS as error:
            if is_closed_to_dms(error):
                await daily.stop_reminding(self.context(), user_id)
                return True
            # A stored DM may be that of the application which had this database before.
            is_stale = channel_id is not None and classify(error) is Failure.CHANNEL_GONE
            if is_stale or self._is_tried_again(error):
                await daily.put_back(
                    self.context(), replace(reminder, channel_id=None) if is_stale else reminder
                )
                return False
        await daily.reminded(self.context(), user_id, channel_id)
        return True

    async def _post(self, server: Server) -> bool:
        """Return False if it is to be tried again."""
        if not await daily.take_post(context := self.context(), server):
            return True
        guild, today = self.client.get_guild(server.server_id), context.now // DAY
        _ = speaker(server.language or language_for(str(guild.preferred_locale if guild else "")))
        panel = await in_thread(post_panel, _, puzzles.of_day(today))
        channel = self.client.get_partial_messageable(server.puzzle_channel_id or 0)
        try:
            async with bounded(self.client):
                await channel.send(**panel.arguments(self.command_ids), nonce=f"{channel.id:x} {today}")
        except DISCORD_ERRORS as error:
            if self._is_tried_again(error):
                await daily.put_post_back(self.context(), server)
                return False
            if classify(error) is not Failure.PASSING:
                await daily.post_refused(self.context(), server.server_id)
        return True
