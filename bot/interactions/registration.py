"""Giving Discord the commands and the emojis, and trying again until it has taken them."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from discord import app_commands

from bot.delivery.emojis import upload_marks
from bot.delivery.failures import DISCORD_ERRORS
from bot.delivery.sender import Sender
from bot.interactions.command_sync import sync_commands
from bot.model.clock import HOUR, MINUTE
from bot.service.context import Context
from bot.workers.alarm import Alarm

log = logging.getLogger(__name__)


@dataclass
class Registration:
    tree: app_commands.CommandTree[Any]
    sender: Sender
    context: Callable[[], Context]
    alarm: Alarm
    _wait: int = MINUTE  # Discord takes two syncs a minute

    async def start(self) -> None:
        if retry_at := await self._register():
            self.alarm.start(self._register)
            self.alarm.ring_by(retry_at)

    async def _register(self) -> int | None:
        """Return when to try again, if anything is left."""
        is_done, minutes = True, self._wait // MINUTE
        try:
            await sync_commands(self.tree, self.context().db, self.sender.command_ids)
        except DISCORD_ERRORS as error:
            is_done = False
            log.error(
                "The commands may be missing or out of date: %r. The next try is in %d min.", error, minutes
            )
        try:
            self.sender.emojis = await upload_marks(self.sender.client)
        except DISCORD_ERRORS as error:
            is_done = False
            log.warning("The marks are Unicode emojis until Discord takes ours: %r", error)
        wait, self._wait = self._wait, min(2 * self._wait, HOUR)
        return None if is_done else self.context().now + wait
