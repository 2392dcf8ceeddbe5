"""Reaching Discord without an interaction's token."""

from typing import Any
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import discord
from discord.http import Route

from bot.delivery.failures import bounded
from bot.ui.panel import Panel


class Sender:
    """Each call takes a bounded time, and raises one of `DISCORD_ERRORS`, which `failures` can classify.

    Discord answers a repeated `nonce` with the earlier message, so that a retry does not post twice.
    """

    def __init__(self, client: discord.Client) -> None:
        self.client = client
        self.command_ids: dict[str, int] = {}  # known once the commands are synced

    def arguments(self, panel: Panel, **options: bool) -> dict[str, Any]:
        return panel.arguments(self.command_ids, **options)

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
        arguments: dict[str, Any] = self.arguments(panel, ping=ping) | {"nonce": nonce}
        async with bounded(self.client):
            return await channel.send(**arguments)

    async def dm(
        self, user_id: int, panel: Panel, *, nonce: str | None = None, ping: bool = False
    ) -> discord.Message:
        async with bounded(self.client):
            channel = await self.client.create_dm(discord.Object(user_id))
        return await self.post(channel.id, panel, nonce=nonce, ping=ping)

    async def edit(self, channel_id: int, message_id: int, panel: Panel) -> discord.Message:
        message = self.client.get_partial_messageable(channel_id).get_partial_message(message_id)
        async with bounded(self.client):
            return await message.edit(**self.arguments(panel, edit=True))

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
