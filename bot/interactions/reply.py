"""Answering one interaction, in time and in the asker's language."""

import asyncio
import logging
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, Concatenate, ParamSpec

import discord

from bot.delivery.failures import DISCORD_ERRORS
from bot.delivery.tokens import Edit, Sent
from bot.i18n import Speaker, language_for, speaker
from bot.model.match import Match
from bot.service.context import Request
from bot.service.people import settings
from bot.ui import prompts
from bot.ui.panel import Panel

log = logging.getLogger(__name__)

P = ParamSpec("P")
Builder = Callable[Concatenate[Speaker, P], Panel]
PATIENCE = 1.5  # seconds, of Discord's 3, before a command defers


class Reply:
    """The answer to one command or click. It defers by itself if the handler is slow."""

    def __init__(
        self, interaction: discord.Interaction, request: Request, command_ids: Mapping[str, int]
    ) -> None:
        self.interaction, self.request, self._command_ids = interaction, request, command_ids
        self.followup = interaction.followup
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
        return panel.arguments(self._command_ids, **options)

    async def private(self, message: Panel | str) -> Sent:
        return await self._send(message, public=False, ping=False)

    def one_private_message(self) -> Edit:
        """Return a function that sends a private message the first time, and edits it after that."""
        sent: Sent | None = None

        async def show(panel: Panel) -> None:
            nonlocal sent
            if sent:
                await sent.edit(panel)
            else:
                sent = await self.private(panel)

        return show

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
        """Build a panel off the event loop, and `show` it."""
        await self.show(await asyncio.to_thread(build, self.speaker, *args, **kwargs))

    async def publish(self, build: Builder[P], *args: P.args, **kwargs: P.kwargs) -> None:
        """Answer for all to see and in their language, unless the server keeps the bot out of here."""
        if language := await settings.public_language(self.request):
            await self.public(await asyncio.to_thread(build, speaker(language), *args, **kwargs))
        else:
            await self.draw(build, *args, **kwargs)

    async def republish(self, owner_id: int, build: Builder[P], *args: P.args, **kwargs: P.kwargs) -> None:
        """Change a published answer if the one who asked for it has clicked. Others get a private copy."""
        clicked = self.interaction.message
        if self.request.user_id == owner_id and clicked and not clicked.flags.ephemeral:
            language = await settings.public_language(self.request) or self.request.origin.language
            await self.update(build(speaker(language), *args, **kwargs))
        else:
            await self.draw(build, *args, **kwargs)

    async def confirm(self, question: str, label: str, custom_id: str) -> None:
        """Ask before doing something that cannot be undone."""
        await self.show(prompts.confirmation(self.speaker, question, label, custom_id))

    async def choose_game(self, found: list[Match], choose: Callable[[int], str]) -> Match | None:
        """Return the game that a command means. If there are several, ask which with `choose` buttons."""
        if len(found) == 1:
            return found[0]
        await self.private(prompts.which_game(self.speaker, found, self.request.user_id, choose))
        return None

    async def dismiss(self) -> None:
        """Remove the private panel that was clicked, now that it has served."""
        if await self.holds_clicked():
            with suppress(*DISCORD_ERRORS):
                await self.interaction.delete_original_response()

    def on_own_message(self) -> None:
        """Note that the click was on a game's or tournament's own message, not on a panel about it."""
        assert self.interaction.message
        self.request = replace(self.request, clicked_id=self.interaction.message.id)
