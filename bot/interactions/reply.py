"""Answering one interaction, in time and in the asker's language."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import Any, Concatenate, ParamSpec, TypeVar

import discord
from discord import InteractionResponseType as Type

from bot.delivery.failures import DISCORD_ERRORS, Failure, classify
from bot.delivery.responder import Edit, Sent
from bot.delivery.sender import Sender
from bot.discord_internals import fetch_original
from bot.errors import PlayerError
from bot.i18n import Speaker, language_for, speaker
from bot.interactions.cooldown import Cooldown
from bot.jobs import in_thread
from bot.model.item import Key
from bot.model.match import Match
from bot.model.match_state import Status
from bot.service.context import Request
from bot.ui import prompts
from bot.ui.forms import Modal
from bot.ui.notices import game_over_panel
from bot.ui.panel import Panel

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")
Builder = Callable[Concatenate[Speaker, P], Panel]
DEFER_AFTER = 1.5  # seconds, of Discord's 3, before an interaction is deferred
_ANSWERED_ALREADY = 40060
LARGE_UPLOAD = 100_000  # bytes; a slow line could not send more within the rest of those 3 seconds


class Reply:
    """The answer to one command or click.

    An interaction has one first response. It goes to whatever is ready in time, or else to a deferral.
    """

    def __init__(
        self, interaction: discord.Interaction, request: Request, sender: Sender, cooldown: Cooldown
    ) -> None:
        self.interaction, self.request, self.followup = interaction, request, interaction.followup
        self._sender, self._cooldown = sender, cooldown
        self.speaker = speaker(language_for(str(interaction.locale)))
        self._is_click = interaction.type is not discord.InteractionType.application_command
        self._responding = asyncio.Lock()
        self._too_late = False
        self._defer_asked = False
        self._sent_new = False  # a new message has been tried as the first response
        self._landed = False  # a first response got through, though its request seemed to fail
        self._in_doubt = False  # the request for a first response failed, but it may have got through
        self._thinking = False  # a command's deferred answer is yet to be filled in
        self._defer_at = asyncio.get_running_loop().time() + DEFER_AFTER
        self._timer = asyncio.create_task(self._defer_in_time())

    def count_as_costly(self) -> None:
        """Count a request that searches or draws much against its asker's limit, or refuse it."""
        self._cooldown.charge(self.request)

    def count_as_public(self) -> None:
        self._cooldown.note_public(self.request)

    @property
    def is_deferred_click(self) -> bool:
        return self._is_click and self._defer_asked

    def seconds_left(self) -> float:
        return (
            0 if self.interaction.response.is_done() else self._defer_at - asyncio.get_running_loop().time()
        )

    async def _defer_in_time(self) -> None:
        await asyncio.sleep(DEFER_AFTER)
        await self.defer()

    async def _respond(self, respond: Callable[[], Awaitable[Any]]) -> Any:
        """Give the first response and return Discord's answer to it; None if it is too late for one."""
        async with self._responding:
            if self._too_late or self.interaction.response.is_done():
                return None
            try:
                return await respond()
            except DISCORD_ERRORS as error:
                self._too_late = classify(error) is Failure.TOKEN_DEAD
                self._landed = getattr(error, "code", None) == _ANSWERED_ALREADY
                raise

    async def defer(self) -> None:
        """Acknowledge the interaction, unless it has its first response."""
        self._defer_asked = True
        try:
            if await self._respond(lambda: self.interaction.response.defer(ephemeral=not self._is_click)):
                self._thinking = not self._is_click
        except DISCORD_ERRORS as error:
            log.warning("Could not acknowledge an interaction: %s", error)

    async def close(self) -> None:
        """The handler is done. A click that it left unanswered would show as failed."""
        if self._is_click:
            await self.defer()
        async with self._responding:
            self._timer.cancel()

    async def _edit(self, edit: Callable[..., Awaitable[T]], message: Panel | str) -> T:
        return await self._sender.write(self._for_asker(_panel(message)), edit, edit=True)

    def _for_asker(self, panel: Panel) -> Panel:
        if not self.request.has_commands and not panel.plain:
            panel.offer_buttons_for_commands(self.speaker)
        return panel

    async def private(self, message: Panel | str) -> Sent:
        return await self.send(_panel(message), public=False)

    async def send(self, message: Panel, *, public: bool, ping: bool = False, counted: bool = True) -> Sent:
        """Send a new message: as the first response if that is still possible, or else after it."""
        if public and counted:
            self.count_as_public()
        sent = await self._send(self._for_asker(message), public=public, ping=ping)
        if not sent.public:
            self._sender.chatter.note_harmless(sent.message_id)
        return sent

    async def _send(self, message: Panel, *, public: bool, ping: bool) -> Sent:
        async def write(send: Callable[..., Awaitable[Any]]) -> Any:
            return await self._sender.write(message, partial(send, ephemeral=not public), ping=ping)

        if sum(map(len, message.files.values())) < LARGE_UPLOAD:
            is_first = not (self._too_late or self._sent_new or self.interaction.response.is_done())
            self._sent_new |= not self._too_late
            # Only a private message can well be sent twice.
            with _unless_rejected(or_failed=not public):
                try:
                    answer = await self._respond(partial(write, self.interaction.response.send_message))
                except DISCORD_ERRORS as error:
                    self._in_doubt |= is_first and (self._landed or classify(error) is Failure.TRANSIENT)
                    with suppress(*DISCORD_ERRORS):
                        if is_first and (arrived := await self.answer_that_arrived()):
                            return arrived
                    raise
                if answer:
                    return self._original(answer.message_id or 0, public=not answer.is_ephemeral())
        await self.defer()
        thinking, self._thinking = self._thinking, False
        if thinking:
            if not public:
                with _unless_rejected():
                    return self._original((await self._edit_original(message)).id, public=False)
            # The deferral was private, and the first follow-up would only fill it in.
            await self._edit_original(self.speaker("One moment…"))
        sent = await write(partial(self.followup.send, wait=True))
        if thinking:
            with suppress(*DISCORD_ERRORS):
                await self.interaction.delete_original_response()
        return Sent(
            sent.id,
            not sent.flags.ephemeral,
            partial(self._edit, sent.edit),
            partial(self.followup.fetch_message, sent.id),
            partial(_deleted, sent.delete),
        )

    def _original(self, message_id: int, *, public: bool) -> Sent:
        fetch, delete = partial(fetch_original, self.interaction), self.interaction.delete_original_response
        return Sent(message_id, public, self._edit_original, fetch, partial(_deleted, delete))

    async def answer_that_arrived(self) -> Sent | None:
        """Return a first response that got through though its request failed. Raises a transient failure."""
        if not self._in_doubt:
            return None
        try:
            arrived, clicked = await fetch_original(self.interaction), self.interaction.message
        except discord.HTTPException as error:
            if classify(error) is Failure.TRANSIENT:
                raise
            return None
        # A later response may have got through instead: a deferral, or the private apology.
        if (
            arrived.flags.loading
            or (clicked and arrived.id == clicked.id)
            or self.interaction.response.is_done()
        ):
            return None
        self._too_late = True
        return self._original(arrived.id, public=not arrived.flags.ephemeral)

    async def fetch_clicked(self) -> discord.Message | None:
        return await fetch_original(self.interaction) if await self._holds_clicked() else None

    def one_private_message(self) -> Edit:
        """Return a function that sends a private message the first time, and edits it after that."""
        sent: Sent | None = None

        async def show(panel: Panel) -> None:
            nonlocal sent
            if sent:
                with _unless_rejected():
                    await sent.edit(panel)
                    return
            sent = await self.private(panel)

        return show

    async def _edit_original(self, message: Panel | str) -> discord.Message:
        return await self._edit(self.interaction.edit_original_response, message)

    @property
    def may_show_in_place(self) -> bool:
        """Whether the click has had no answer yet, apart from a deferral."""
        return self.interaction.response.type in (None, Type.deferred_message_update)

    async def respond_in_place(self, message: Panel | str) -> bool:
        edit = self.interaction.response.edit_message
        return bool(await self._respond(partial(self._edit, edit, message)))

    async def _holds_clicked(self) -> bool:
        """Whether the token's "original" is the clicked message. After a new message, it is that one."""
        await self.defer()
        in_place = self.interaction.response.type in (Type.deferred_message_update, Type.message_update)
        return in_place or (self._landed and not self._sent_new)

    async def edit_clicked(self, message: Panel | str) -> bool:
        if held := await self._holds_clicked():
            await self._edit_original(message)
        return held

    async def update(self, message: Panel | str) -> None:
        """Replace the message that was clicked, or failing that send a private one."""
        if isinstance(message, Panel) and self.interaction.message:
            message.keep_files_of(self.interaction.message)
        for way in (self.respond_in_place, self.edit_clicked):
            with _unless_rejected(or_failed=True):
                if await way(message):
                    return
        await self.private(message)

    @property
    def is_on_private_message(self) -> bool:
        return self.interaction.message is not None and self.interaction.message.flags.ephemeral

    async def show(self, message: Panel | str) -> None:
        """Answer privately: in place of the clicked message if that is private, else beside it."""
        if self.is_on_private_message and self.request.clicked_id is None:
            await self.update(message)
        else:
            await self.private(message)

    async def draw(self, build: Builder[P], *args: P.args, **kwargs: P.kwargs) -> None:
        """Build a panel off the event loop, and `show` it."""
        await self.show(await in_thread(build, self.speaker, *args, **kwargs))

    async def publish(self, build: Builder[P], *args: P.args, **kwargs: P.kwargs) -> None:
        """Answer for all to see and in their language, unless the server forbids it or the asker floods."""
        if not self.request.flooding and (language := await self.request.public_language()):
            await self.send(await in_thread(build, speaker(language), *args, **kwargs), public=True)
        else:
            await self.private(await in_thread(build, self.speaker, *args, **kwargs))

    async def republish(self, owner_id: int, build: Builder[P], *args: P.args, **kwargs: P.kwargs) -> None:
        """Change a published answer if the one who asked for it has clicked. Others get a private copy."""
        clicked = self.interaction.message
        if self.request.user_id == owner_id and clicked and not clicked.flags.ephemeral:
            language = await self.request.public_language() or self.request.origin.language
            await self.update(build(speaker(language), *args, **kwargs))
        else:
            await self.draw(build, *args, **kwargs)

    async def ask(self, modal: Modal) -> None:
        """Only a first response can open a modal."""
        if not await self._respond(lambda: self.interaction.response.send_modal(modal)):
            raise PlayerError("That took too long. Please tap again.")

    async def confirm(self, question: str, label: str, custom_id: str) -> None:
        """Ask before doing something that cannot be undone."""
        await self.show(prompts.confirmation(self.speaker, question, label, custom_id))

    async def choose_game(self, found: list[Match], choose: Callable[[int], str]) -> Match | None:
        """Return the game that a command means. Ask which with `choose` buttons, or say that it is over."""
        if found[0].status is Status.FINISHED:
            await self.private(game_over_panel(self.speaker, found[0]))
            return None
        if len(found) == 1:
            return found[0]
        await self.private(prompts.which_game(self.speaker, found, self.request.user_id, choose))
        return None

    async def dismiss(self) -> None:
        """Remove the private panel that was clicked, which needs a `defer` before any new message."""
        if self.is_on_private_message:
            await self.remove_clicked()

    async def remove_clicked(self) -> None:
        with suppress(*DISCORD_ERRORS):
            await self.delete_clicked()

    async def delete_clicked(self) -> bool:
        return await self._holds_clicked() and await _deleted(self.interaction.delete_original_response)

    def is_about(self, key: Key, *, on_own_message: bool) -> None:
        """Note whose id the button carries, and whether it is on the message that shows that item."""
        assert self.interaction.message
        clicked_id = self.interaction.message.id if on_own_message else None
        self.request = replace(self.request, about=key, clicked_id=clicked_id)


async def _deleted(delete: Callable[[], Awaitable[None]]) -> bool:
    await delete()
    return True


def _panel(message: Panel | str) -> Panel:
    return Panel().text(message) if isinstance(message, str) else message


@contextmanager
def _unless_rejected(*, or_failed: bool = False) -> Iterator[None]:
    """Carry on after the block if Discord does not take the message this way."""
    try:
        yield
    except DISCORD_ERRORS as error:
        if classify(error) is not Failure.OUR_FAULT and not (
            or_failed and classify(error) is Failure.TRANSIENT
        ):
            raise
        log.debug("Discord rejected an answer, so the next way is tried: %s", error)
