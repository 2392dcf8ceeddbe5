"""Whether a shard's connection is really alive. discord.py notices a silent one only after a minute."""

import asyncio
import time
from contextlib import suppress

import discord

from bot.delivery.failures import DISCORD_ERRORS
from bot.discord_internals import Heartbeat
from bot.model.clock import SECOND

PROBE_TIMEOUT = 3  # seconds
BETWEEN_PROBES = 1  # second; Discord allows 120 gateway events a minute


class Gateway:
    def __init__(self, client: discord.AutoShardedClient) -> None:
        self._client = client
        self._hearts: dict[int, Heartbeat] = {}  # kept, since a socket forgets its own when it closes

    def connected(self, shard_id: int) -> None:
        if heart := Heartbeat.of(self._client.get_shard(shard_id)):
            self._hearts[shard_id] = heart

    def silent_for(self, shard_id: int) -> int:
        heart = self._hearts.get(shard_id)
        return round(heart.seconds_silent * SECOND) if heart else 0

    async def heard_within(self, shard_id: int, span: int) -> bool:
        """Return whether a packet has come in the last `span`, or comes in answer to a heartbeat now."""
        heart, began = self._hearts.get(shard_id), time.perf_counter()
        with suppress(*DISCORD_ERRORS, discord.ConnectionClosed):
            async with asyncio.timeout(PROBE_TIMEOUT):
                while heart and heart.seconds_silent > time.perf_counter() - began + span / SECOND:
                    await heart.send_unless_within(BETWEEN_PROBES)
                    await asyncio.sleep(0.05)
                return True
        return False
