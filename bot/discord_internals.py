"""All that the bot uses of discord.py's private names. A test of each fails when a release drops it."""

import asyncio
import time
from collections.abc import Callable
from typing import Any

import discord
from discord.gateway import DiscordWebSocket, KeepAliveHandler
from discord.http import Route


def installs_of(interaction: discord.Interaction) -> set[int]:
    """Return the kinds of install behind an interaction.

    The public `is_user_integration` is true only for the person who installed, and not for their opponent.
    """
    return set(interaction._integration_owners)


async def fetch_original(interaction: discord.Interaction) -> discord.Message:
    """Ask Discord for the first response. discord.py would answer every later call from its first look."""
    interaction._original_response = None
    return await interaction.original_response()


def end_global_wait(client: discord.Client) -> None:
    """A request that is cancelled while it waits out the global limit leaves all others waiting for good."""
    if isinstance(limit_over := client.http._global_over, asyncio.Event):
        limit_over.set()


def watch_last_messages(client: discord.Client, note: Callable[[int, int], None]) -> None:
    """Tell `note` each interaction's channel and that channel's last message.

    discord.py drops the channel in the payload for its cached one, where that id is stale.
    """
    parsers = client._connection.parsers
    parse = parsers["INTERACTION_CREATE"]

    def noting(payload: Any) -> None:
        if last_id := (channel := payload.get("channel", {})).get("last_message_id"):
            note(int(channel["id"]), int(last_id))
        parse(payload)

    parsers["INTERACTION_CREATE"] = noting


def posts_left(client: discord.Client, channel_id: int) -> int | None:
    """Return how many posts the channel takes without a wait, or None if Discord has not said lately."""
    route = Route("POST", "/channels/{channel_id}/messages", channel_id=channel_id)
    bucket = client.http._bucket_hashes.get(route.key, route.key)
    limit = client.http._buckets.get(f"{bucket}:{route.major_parameters}")
    if limit and limit.outgoing:
        return 0  # discord.py counts posts that overlap twice, and so may hold either back
    return limit.remaining if limit and limit.expires and not limit.is_expired() else None


class Heartbeat:
    """A shard's heartbeat handler, which alone knows when the last packet came."""

    def __init__(self, handler: KeepAliveHandler) -> None:
        self._handler = handler

    @classmethod
    def of(cls, shard: discord.ShardInfo | None) -> "Heartbeat | None":
        """Return None for a simulated Discord, which has no socket."""
        socket = shard._parent.ws if shard else None
        handler = socket._keep_alive if isinstance(socket, DiscordWebSocket) else None
        return cls(handler) if handler else None

    @property
    def seconds_silent(self) -> float:
        return time.perf_counter() - self._handler._last_recv

    async def send_unless_within(self, seconds: float) -> None:
        """Send a heartbeat now, unless one went out in the last `seconds`."""
        if time.perf_counter() > self._handler._last_send + seconds:
            await self._handler.ws.send_heartbeat(self._handler.beat())
