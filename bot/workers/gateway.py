"""Whether a shard's connection is really alive. discord.py notices a silent one only after a minute."""

import asyncio
import time
from contextlib import suppress
from typing import Any

import discord

from bot.delivery.failures import DISCORD_ERRORS
from bot.model.clock import SECOND

PROBE_PATIENCE = 3  # seconds
BETWEEN_PROBES = 1  # second; Discord allows 120 gateway events a minute


class Gateway:
    """It reads discord.py's private heartbeat handler, which alone knows when the last packet came."""

    def __init__(self, client: discord.AutoShardedClient) -> None:
        self._client = client
        self._hearts: dict[int, Any] = {}  # kept, since a socket forgets its own when it closes

    def connected(self, shard_id: int) -> None:
        with suppress(AttributeError):  # a simulated Discord has no socket
            self._hearts[shard_id] = self._client.get_shard(shard_id)._parent.ws._keep_alive  # type: ignore[union-attr]

    def silent_for(self, shard_id: int) -> int:
        heart = self._hearts.get(shard_id)
        return round((time.perf_counter() - heart._last_recv) * SECOND) if heart else 0

    async def heard_within(self, shard_id: int, span: int) -> bool:
        """Return whether a packet has come in the last `span`, or comes in answer to a heartbeat now."""
        heart, began = self._hearts.get(shard_id), time.perf_counter()
        with suppress(*DISCORD_ERRORS, discord.ConnectionClosed):
            async with asyncio.timeout(PROBE_PATIENCE):
                while heart and heart._last_recv < began - span / SECOND:
                    if time.perf_counter() > heart._last_send + BETWEEN_PROBES:
                        await heart.ws.send_heartbeat(heart.beat())
                    await asyncio.sleep(0.05)
                return True
        return False
