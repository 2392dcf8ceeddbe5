"""Reaching Discord without an interaction's token."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import discord
from discord.http import Route

from bot.delivery.chatter import Chatter
from bot.delivery.failures import bounded
from bot.ui import marks
from bot.ui.panel import Panel

T = TypeVar("T")
_BAD_MESSAGE = (10014, 50035)  # unknown emoji, invalid form body


class Sender:
    """Each call takes a bounded time, and raises one of `DISCORD_ERRORS`, which `failures` can classify.

    Discord answers a repeated `nonce` with the earlier message, so that a retry does not post twice.
    """

    def __init__(self, client: discord.Client) -> None:
        self.client = client
        self.command_ids: dict[str, int] = {}  # known once the commands are synced
        self.emojis = marks.UNICODE  # until ours are uploaded
        self.chatter = Chatter()

    async def write(self, panel: Panel, call: Callable[..., Awaitable[T]], **options: bool) -> T:
        """Give a panel to one of discord.py's ways to send or edit a message, through a token or not."""
        try:
            return await call(**panel.arguments(self.command_ids, self.emojis, **options))
        except discord.HTTPException as error:
            # Discord is reported to refuse an application's emojis now and then.
            if error.code not in _BAD_MESSAGE or not panel.simplify():
                raise
        return await call(**panel.arguments(self.command_ids, self.emojis, **options))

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
        async with bounded(self.client):
            channel = await self.client.create_dm(discord.Object(user_id))
        return await self.post(channel.id, panel, nonce=nonce, ping=ping)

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


def proxy_for_discord() -> str | None:
    """Go by HTTPS_PROXY and NO_PROXY, which discord.py does not read by itself."""
    api = urlsplit(Route.BASE)
    return getproxies().get("https") if api.scheme == "https" and not proxy_bypass(api.netloc) else None
