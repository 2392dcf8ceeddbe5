"""Running the handler of each command and click, and turning its errors into private answers.

Clicks are routed by their id, so buttons outlive restarts. discord.py's dynamic items are not used,
because they drop a click whose button has just left the message.
"""

import asyncio
import inspect
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import aiohttp
import discord

from bot.delivery.failures import DISCORD_ERRORS, Failure, classify
from bot.delivery.sync import MessageSync
from bot.errors import PlayerError, QuietError, StaleError
from bot.i18n import Speaker
from bot.interactions.feature import Feature, Handler
from bot.interactions.reply import Reply
from bot.metrics import Metrics
from bot.service import items
from bot.storage.engines import DatabaseError
from bot.ui.action import parse
from bot.ui.forms import typed_in
from bot.ui.prompts import closing
from bot.workers.downtime import Downtime

log = logging.getLogger(__name__)


@dataclass
class Router:
    reply_to: Callable[[discord.Interaction], Reply]
    messages: MessageSync
    downtime: Downtime
    metrics: Metrics
    stopping: bool = False
    _handlers: dict[str, Handler] = field(default_factory=dict)
    _hung_up: bool = False
    _in_flight: dict[asyncio.Future[None], asyncio.Task[Any]] = field(default_factory=dict)

    def add(self, feature: Feature) -> None:
        for _name, handler in inspect.getmembers(feature, inspect.ismethod):
            for action in getattr(handler, "actions", ()):
                if self._handlers.setdefault(action.name, handler) != handler:
                    raise ValueError(f"the action {action.name} has two handlers")

    async def close(self, timeout: float) -> None:
        """Turn further interactions away, and wait for those under way."""
        self.stopping = True
        if self._in_flight:
            await asyncio.wait(self._in_flight, timeout=timeout)

    async def hang_up(self, timeout: float) -> None:
        """Call this before the connection to Discord closes. No answer is under way or begins afterwards."""
        self._hung_up = True
        await self.close(timeout)
        for task in self._in_flight.values():
            task.cancel()
        await self.close(timeout)

    async def answer(
        self, interaction: discord.Interaction, handle: Callable[[Reply], Awaitable[None]]
    ) -> None:
        if self._hung_up:
            return
        start, outcome, reply = time.perf_counter(), "done", self.reply_to(interaction)
        finished, task = asyncio.get_running_loop().create_future(), asyncio.current_task()
        assert task
        self._in_flight[finished] = task
        finished.add_done_callback(self._in_flight.pop)
        try:
            if self.stopping:
                raise PlayerError("I am restarting. Your games are safe. Please try again in a minute.")
            self.downtime.heard_from(self.downtime.own().shard_of(interaction.guild_id))
            await handle(reply)
        except Exception as error:
            outcome = "refused" if isinstance(error, PlayerError) else "failed"
            if isinstance(error, DatabaseError):
                self.downtime.database_failed(reply.request.now)
            with suppress(*DISCORD_ERRORS):
                await reply.private(_explain(reply.speaker, error))
        finally:
            try:
                await reply.close()
            finally:
                finished.set_result(None)
            self.metrics.interactions.labels(outcome).observe(time.perf_counter() - start)

    async def click(self, reply: Reply) -> None:
        data: Any = reply.interaction.data
        try:
            action, arguments = parse(
                data["custom_id"], typed_in(data) if "components" in data else data.get("values")
            )
        except ValueError:
            _ = reply.speaker
            await reply.private(
                closing(_, _("That button is too old to work. The menu leads to everything."))
            )
            return
        if key := action.item_in(arguments):
            reply.is_about(key, on_own_message=action.on_own_message)
        if not (key and action.on_own_message):
            if key:  # a handler for an item's own message always loads it, which checks the id as well
                await items.read(reply.request, *key)
            await self._handlers[action.name](reply, *arguments)
            return
        with self.messages.holding(key):
            try:
                await self._handlers[action.name](reply, *arguments)
            except StaleError as error:
                # The click's token may be the only way to reach a message that is behind.
                await self.messages.answer_tap(key, reply, forced=True)
                if isinstance(error, QuietError):  # a message would move the pad under their finger
                    return
                raise
            if reply.may_show_in_place:
                await self.messages.answer_tap(key, reply)

    async def command_failed(self, interaction: discord.Interaction, error: Exception) -> None:
        """Commands answer their own errors, so this one failed before it began."""

        async def refuse(_reply: Reply) -> None:
            raise PlayerError("That command has just changed. Restart Discord, and then try again.")

        log.warning("A command could not start: %s", error)
        if interaction.type is discord.InteractionType.application_command:
            await self.answer(interaction, refuse)


def _explain(_: Speaker, error: Exception) -> str:
    if isinstance(error, PlayerError):
        return _.say(error.phrase)
    if isinstance(error, discord.DiscordException | aiohttp.ClientError | TimeoutError) and (
        classify(error) is not Failure.OUR_FAULT
    ):
        log.warning("Discord did not take an answer: %r", error)
        return _("Discord did not take my answer. Your games are safe: `/board` shows where yours stands.")
    log.error("An interaction failed", exc_info=error)
    return _("Something went wrong on my side. Your games are safe. Please try again in a moment.")


def report_failed_suggestions(record: logging.LogRecord) -> bool:
    """Filter the log of discord.py's tree, which names the person whose suggestions failed."""
    error = record.exc_info[1] if record.exc_info else None
    if not (isinstance(error, Exception) and "autocomplete" in str(record.msg)):
        return True
    if isinstance(error, DISCORD_ERRORS) and classify(error) is not Failure.OUR_FAULT:
        log.info("Discord did not take some suggestions: %r", error)  # as when someone types on
    else:
        log.error("Suggestions failed", exc_info=error)
    return False
