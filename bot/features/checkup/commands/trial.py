"""One test of a channel. It goes through the same calls as a game's messages, without their fallbacks."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

import discord

from bot.delivery.failures import (
    DISCORD_ERRORS,
    Failure,
    bounded,
    classify,
    is_closed_to_dms,
    is_lack_of_permission,
)
from bot.delivery.sender import Sender
from bot.features.checkup.model import Cause, Fault, Findings, Step
from bot.features.checkup.screens import notice, sample, thread_name
from bot.interactions.reply import Reply
from bot.jobs import in_thread
from bot.ui import marks
from bot.ui.panel import Panel

log = logging.getLogger(__name__)

LONGEST_STEP = 30  # seconds
_AUTOMOD = (200000, 200001)  # has blocked a message, or a thread's name
_IN_A_THREAD = ("view_channel", "send_messages_in_threads", "attach_files")
Action = Callable[[], Awaitable[Fault | None]]


class Trial:
    def __init__(self, reply: Reply, sender: Sender) -> None:
        self._reply, self._sender, self._http = reply, sender, sender.client.http
        self._channel_id, self._user_id = reply.request.origin.channel_id, reply.request.user_id
        self._findings: Findings = dict.fromkeys(Step, Fault(Cause.NOT_TRIED))
        self._litter: dict[int, Callable[[], Awaitable[object]]] = {}  # by id, with what removes each
        self._post_id = self._thread_id = 0
        self.is_cut_short = False  # the bot is stopping, so it only cleans up

    async def run(self) -> Findings:
        is_thread = self._reply.request.origin.parent_id is not None
        to_post = _IN_A_THREAD if is_thread else ("view_channel", "send_messages", "attach_files")
        try:
            await self._try(Step.RESPONSE, self._respond)
            if await self._try(Step.TOKEN_EDIT, self._edit_through_token):
                await self._try(Step.KEPT_PICTURE, self._keep_picture)
            await self._try(Step.FOLLOW_UP, self._follow_up)
            if await self._try(Step.POST, self._post, to_post):
                await self._try(Step.CHANNEL_EDIT, self._edit_post, to_post)
                await self._try(Step.MOVE, self._move, to_post)
            await self._try(Step.THREAD, self._thread, (*_IN_A_THREAD, "create_private_threads"))
            await self._try(Step.DM, self._dm)
        finally:
            removals = (self._fault_of(partial(_removed, each), ()) for each in self._litter.values())
            faults = await asyncio.gather(*removals)
            if self._thread_id:  # it comes last, since an archived thread would not give up its message
                faults.append(await self._fault_of(partial(_removed, self._close_thread), ()))
            self._findings[Step.CLEAN_UP] = next(filter(None, faults), None)
        return self._findings

    async def _try(self, step: Step, action: Action, needs: tuple[str, ...] = ()) -> bool:
        self._findings[step] = Fault(Cause.BUSY) if self.is_cut_short else await self._fault_of(action, needs)
        return self._findings[step] is None

    async def _fault_of(self, action: Action, needs: tuple[str, ...]) -> Fault | None:
        try:
            async with bounded(self._sender.client, LONGEST_STEP):
                return await action()
        except DISCORD_ERRORS as error:
            log.info("A test of a channel met: %r", error)
            answer = f"{error.status}/{error.code}" if isinstance(error, discord.HTTPException) else ""
            if needs and is_lack_of_permission(error):
                allowed = self._reply.interaction.app_permissions
                missing = tuple(each for each in needs if not getattr(allowed, each))
                return Fault(Cause.PERMISSION, answer, missing or needs)
            return Fault(_cause_of(error), answer)

    async def _sample(self, moves: int, *, keyed: bool = False) -> Panel:
        return await in_thread(sample, self._reply.speaker, moves, keyed=keyed)

    async def _respond(self) -> Fault | None:
        return None if await self._reply.respond_in_place(await self._sample(0)) else Fault(Cause.BUSY)

    async def _edit_through_token(self) -> Fault | None:
        return None if await self._reply.edit_clicked(await self._sample(1)) else Fault(Cause.BUSY)

    async def _keep_picture(self) -> Fault | None:
        (panel := await self._sample(1)).keeps_files = True
        await self._reply.edit_clicked(panel)
        return None if panel.keeps_files else Fault(Cause.HAS_FALLBACK)

    async def _follow_up(self) -> Fault | None:
        await self._reply.defer()  # or, after a refused response, this would take its place
        sent = await self._reply.send(await self._sample(0), public=True)
        self._sender.chatter.note_harmless(sent.message_id)
        self._litter[sent.message_id] = sent.delete
        await sent.edit(await self._sample(1))
        return None if sent.public else Fault(Cause.UNKNOWN)

    async def _send(self, channel_id: int, panel: Panel) -> int:
        return self._note(await self._sender.post(channel_id, panel))

    def _note(self, message: discord.Message) -> int:
        self._sender.chatter.note_harmless(message.id)
        self._litter[message.id] = partial(self._http.delete_message, message.channel.id, message.id)
        return message.id

    async def _post(self) -> None:
        self._post_id = await self._send(self._channel_id, panel := await self._sample(0, keyed=True))
        has_ours = self._sender.emojis is not marks.UNICODE and not panel.unicode_marks
        self._findings[Step.EMOJIS] = None if has_ours else Fault(Cause.HAS_FALLBACK)

    async def _edit_post(self) -> None:
        """A board gets a new picture, and a plain challenge becomes a board."""
        await self._sender.edit(self._channel_id, self._post_id, await self._sample(1))
        plain_id = await self._send(self._channel_id, notice(self._reply.speaker))
        await self._sender.edit(self._channel_id, plain_id, await self._sample(2))

    async def _move(self) -> None:
        await self._send(self._channel_id, await self._sample(3))
        await self._litter[self._post_id]()
        del self._litter[self._post_id]

    async def _thread(self) -> Fault | None:
        channel = self._reply.interaction.channel
        if channel is None or channel.type is not discord.ChannelType.text:
            return Fault(Cause.NO_THREADS_HERE)
        if not self._sender.take_thread():
            return Fault(Cause.BUSY)
        name = thread_name(self._reply.speaker)
        self._thread_id = await self._sender.open_private_thread(self._channel_id, name, 60)
        await self._http.add_user_to_thread(self._thread_id, self._user_id)
        await self._send(self._thread_id, await self._sample(0))
        return None

    async def _close_thread(self) -> None:
        if self._reply.interaction.app_permissions.manage_threads:
            await self._http.delete_channel(self._thread_id)
            return
        await self._http.remove_user_from_thread(self._thread_id, self._user_id)
        # Discord's manual both allows and forbids this to a thread's creator. An idle hour does it too.
        with suppress(discord.Forbidden):
            await self._http.edit_channel(self._thread_id, archived=True)

    async def _dm(self) -> None:
        self._note(await self._sender.dm(self._user_id, await self._sample(0)))


async def _removed(remove: Callable[[], Awaitable[object]]) -> None:
    with suppress(discord.NotFound):
        await remove()


def _cause_of(error: Exception) -> Cause:
    if is_closed_to_dms(error):
        return Cause.CLOSED_DMS
    if getattr(error, "code", None) in _AUTOMOD:
        return Cause.AUTOMOD
    return Cause.BUSY if classify(error) is Failure.TRANSIENT else Cause.UNKNOWN
