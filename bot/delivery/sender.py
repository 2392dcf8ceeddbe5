"""Reaching Discord without an interaction's token."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Literal, TypeVar

import discord

from bot.delivery.chatter import Chatter
from bot.delivery.failures import MISSING_ACCESS, UNKNOWN_CHANNEL, bounded
from bot.model.clock import MINUTE
from bot.model.rate_limit import RateLimit
from bot.service import dm_channels
from bot.service.context import Context
from bot.ui import links, marks
from bot.ui.panel import Panel

T = TypeVar("T")
_BAD_MESSAGE = (10014, 50035)  # unknown emoji, invalid form body
_NOT_OUR_CHANNEL = (UNKNOWN_CHANNEL, MISSING_ACCESS)
# Discord is reported to let a bot open 50 in five minutes, over all servers, and then to make it wait.
THREAD_BUDGET = 45, 5 * MINUTE


class Sender:
    """Each call takes a bounded time, and raises one of `DISCORD_ERRORS`, which `failures` can classify.

    Discord answers a repeated `nonce` with the earlier message, so that a retry does not post twice.
    """

    def __init__(self, client: discord.Client, context: Callable[[], Context]) -> None:
        self.client, self._context = client, context
        self._threads = RateLimit(*THREAD_BUDGET, lambda: context().now)
        self.command_ids: dict[str, int] = {}  # known once the commands are synced
        self.emojis = marks.UNICODE  # until ours are uploaded
        self.chatter = Chatter()

    async def write(self, panel: Panel, call: Callable[..., Awaitable[T]], **options: bool) -> T:
        """Give a panel to one of discord.py's ways to send or edit a message, through a token or not."""
        link = links.account_link(self.client.application_id or 0)
        arguments = partial(panel.arguments, self.command_ids, self.emojis, link, **options)
        try:
            return await call(**arguments())
        except discord.HTTPException as error:
            # Discord is reported to refuse an application's emojis now and then.
            if error.code not in _BAD_MESSAGE or not panel.simplify():
                raise
        return await call(**arguments())

    async def post(
        self,
        channel_id: int,
        panel: Panel,
        *,
        nonce: str | None = None,
        ping: bool = False,
        guild_id: int | None = None,
    ) -> discord.Message:
        channel = self.client.get_partial_messageable(channel_id, guild_id=guild_id)
        async with bounded(self.client):
            return await self.write(panel, partial(channel.send, nonce=nonce), ping=ping)

    async def dm(
        self, user_id: int, panel: Panel, *, nonce: str | None = None, ping: bool = False
    ) -> discord.Message:
        # Discord limits how fast DMs are opened, so each person's is opened once.
        if channel_id := await dm_channels.of(self._context(), user_id):
            try:
                return await self.post(channel_id, panel, nonce=nonce, ping=ping)
            except discord.HTTPException as error:
                if error.code not in _NOT_OUR_CHANNEL:  # as after `uttt run --adopt`
                    raise
        async with bounded(self.client):
            channel_id = int((await self.client.http.start_private_message(user_id))["id"])
        await dm_channels.remember(self._context(), user_id, channel_id)
        return await self.post(channel_id, panel, nonce=nonce, ping=ping)

    def take_thread(self) -> bool:
        """Return whether the budget has room for one more thread, and count it if so."""
        if has_room := not self._threads.full_until(None):
            self._threads.use(None)
        return has_room

    async def open_private_thread(self, channel_id: int, name: str, minutes: Literal[60, 10080]) -> int:
        """Return the id of a new thread, which Discord archives once it has been idle for `minutes`."""
        async with bounded(self.client):
            thread = await self.client.http.start_thread_without_message(
                channel_id,
                name=name,
                auto_archive_duration=minutes,
                type=discord.ChannelType.private_thread.value,
                invitable=True,  # or adding people may need the Manage Threads permission
            )
        return int(thread["id"])

    async def edit(self, channel_id: int, message_id: int, panel: Panel) -> discord.Message:
        message = self.client.get_partial_messageable(channel_id).get_partial_message(message_id)
        async with bounded(self.client):
            return await self.write(panel, message.edit, edit=True)

    def is_known_to_refuse(self, channel_id: int) -> bool:
        """Whether the gateway says that a post would be refused. Too many refusals get the bot banned."""
        channel = self.client.get_channel(channel_id)
        if not isinstance(channel, discord.TextChannel) or channel.guild.me is None:
            return False
        allowed = channel.permissions_for(channel.guild.me)
        return not (allowed.view_channel and allowed.send_messages and allowed.attach_files)
