"""Answering one interaction: in time, in the asker's language, and whatever goes wrong."""

from __future__ import annotations

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec

import aiohttp
import discord

from bot.errors import PlayerError
from bot.i18n import Speaker, language_for, speaker
from bot.model.match import Match
from bot.runtime.arrival import request_of
from bot.runtime.failures import DISCORD_ERRORS, Failure, classify
from bot.service import choices
from bot.storage.engines import DatabaseError
from bot.ui import prompts
from bot.ui.panel import Panel

if TYPE_CHECKING:
    from bot.client import Bot

    Interaction = discord.Interaction[Bot]
else:
    Interaction = discord.Interaction

log = logging.getLogger(__name__)

P = ParamSpec("P")
Builder = Callable[Concatenate[Speaker, P], Panel]
PATIENCE = 1.5  # seconds, of Discord's 3, before a command defers


@dataclass(frozen=True)
class Sent:
    message_id: int
    public: bool  # under a user install, Discord may make a public answer private
    edit: Callable[[Panel], Awaitable[object]]


class Reply:
    def __init__(self, interaction: Interaction) -> None:
        self.interaction = interaction
        self.bot = interaction.client
        self.request = request_of(interaction)
        self.speaker = speaker(language_for(str(interaction.locale)))
        self.is_click = interaction.type is discord.InteractionType.component
        self._thinking = False  # a command's deferred answer is yet to be filled in
        self._deferring = self.is_click
        # A task, so that the work does not wait for Discord, nor Discord for the work.
        self._acknowledgement = asyncio.create_task(self._acknowledge())

    async def _acknowledge(self) -> None:
        if not self.is_click:
            await asyncio.sleep(PATIENCE)
            self._deferring = True
        try:
            await self.interaction.response.defer(ephemeral=not self.is_click)
            self._thinking = not self.is_click
        except DISCORD_ERRORS as error:
            log.warning("Could not acknowledge an interaction: %s", error)

    async def acknowledged(self) -> bool:
        """Wait for a deferral that is under way. If this is False, the first response is the caller's."""
        if not self._deferring:
            self._acknowledgement.cancel()
        await asyncio.wait([self._acknowledgement])
        return self.interaction.response.is_done()

    def _arguments(self, message: Panel | str, **options: bool) -> dict[str, Any]:
        panel = Panel().text(message) if isinstance(message, str) else message
        return panel.arguments(self.bot.command_ids, **options)

    async def private(self, message: Panel | str) -> Sent:
        return await self._send(message, public=False, ping=False)

    async def public(self, message: Panel, *, ping: bool = False) -> Sent:
        return await self._send(message, public=True, ping=ping)

    async def _send(self, message: Panel | str, *, public: bool, ping: bool) -> Sent:
        interaction = self.interaction
        if not await self.acknowledged():
            answer = await interaction.response.send_message(
                **self._arguments(message, ping=ping), ephemeral=not public
            )
            return Sent(answer.message_id or 0, not answer.is_ephemeral(), self._edit_original)
        thinking, self._thinking = self._thinking, False
        if thinking:
            # The deferral was private, and the first follow-up would only fill it in.
            filled = await self._edit_original(self.speaker("One moment…") if public else message)
            if not public:
                return Sent(filled.id, False, self._edit_original)
        sent = await interaction.followup.send(
            **self._arguments(message, ping=ping), ephemeral=not public, wait=True
        )
        if thinking:
            with suppress(*DISCORD_ERRORS):
                await interaction.delete_original_response()
        return Sent(
            sent.id, not sent.flags.ephemeral, lambda panel: sent.edit(**self._arguments(panel, edit=True))
        )

    async def _edit_original(self, message: Panel | str) -> discord.Message:
        return await self.interaction.edit_original_response(**self._arguments(message, edit=True))

    async def holds_clicked(self) -> bool:
        """Whether the token's "original" is the clicked message. If acknowledging failed, it is not."""
        await self.acknowledged()
        return self.interaction.response.type is discord.InteractionResponseType.deferred_message_update

    async def edit_clicked(self, message: Panel | str) -> bool:
        if held := await self.holds_clicked():
            await self._edit_original(message)
        return held

    async def update(self, message: Panel | str) -> None:
        """Replace the message that was clicked."""
        if not await self.edit_clicked(message):
            await self.private(message)

    async def show(self, message: Panel | str) -> None:
        """Answer privately: in place of the clicked message if that is private, else beside it."""
        clicked = self.interaction.message
        if clicked and clicked.flags.ephemeral and self.request.clicked_id is None:
            await self.update(message)
        else:
            await self.private(message)

    async def draw(self, build: Builder[P], *args: P.args, **kwargs: P.kwargs) -> None:
        """`show` a panel that is built off the event loop."""
        await self.show(await asyncio.to_thread(build, self.speaker, *args, **kwargs))

    async def share(self, build: Builder[P], *args: P.args, **kwargs: P.kwargs) -> None:
        """Answer for all to see and in their language, unless the server keeps the bot out of here."""
        if language := await choices.public_language(self.request):
            await self.public(await asyncio.to_thread(build, speaker(language), *args, **kwargs))
        else:
            await self.draw(build, *args, **kwargs)

    async def the_one(self, found: list[Match], action: str, *arguments: object) -> Match | None:
        """The game that a command means. With several, asks which; its buttons then do `action`."""
        if len(found) == 1:
            return found[0]
        await self.private(prompts.which_game(self.speaker, found, self.request.user_id, action, *arguments))
        return None

    def costly(self) -> None:
        """Count this towards the asker's limit on commands that search or draw much."""
        self.bot.door.admit_costly(self.request.user_id, self.request.now)

    async def dismiss(self) -> None:
        """Remove the private panel that was clicked, now that it has served."""
        if await self.holds_clicked():
            with suppress(*DISCORD_ERRORS):
                await self.interaction.delete_original_response()

    def on_own_message(self) -> None:
        """Note that the click was on a game's or tournament's own message, not on a panel about it."""
        assert self.interaction.message
        self.request = replace(self.request, clicked_id=self.interaction.message.id)


@asynccontextmanager
async def answering(interaction: Interaction) -> AsyncIterator[Reply]:
    """Every command and click runs in this, which turns errors into private answers."""
    start, outcome = time.perf_counter(), "done"
    reply = Reply(interaction)
    with reply.bot.door.visit():
        try:
            await reply.bot.timer.connected(reply.bot.share.shard_of(interaction.guild_id or 0))
            yield reply
        except Exception as error:
            outcome = "refused" if isinstance(error, PlayerError) else "failed"
            if isinstance(error, DatabaseError):
                reply.bot.timer.database_failed(reply.request.now)
            with suppress(*DISCORD_ERRORS):
                await reply.private(_explain(reply.speaker, error))
        finally:
            await reply.acknowledged()
            reply.bot.monitor.interactions.labels(outcome).observe(time.perf_counter() - start)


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


async def turn_away(interaction: Interaction) -> None:
    """Answer an interaction that arrives while the bot is stopping."""
    if interaction.type is not discord.InteractionType.autocomplete:
        async with answering(interaction):
            raise PlayerError("I am restarting. Your games are safe. Please try again in a minute.")
