"""Sparing the day's connections. Discord resets a token that uses them up, as a crash loop would."""

import asyncio
import logging
from collections.abc import Mapping
from typing import Any

import discord

from bot.delivery.failures import DISCORD_ERRORS, bounded

log = logging.getLogger(__name__)

SPARE_CONNECTIONS = 50  # for a running bot whose session cannot be resumed


def pause_before_connecting(limit: Mapping[str, Any], shards: int) -> float:
    """Once half of the day's connections are gone, spread the rest over the seconds until they come back."""
    if limit["remaining"] > limit["total"] / 2:
        return 0
    seconds: float = limit["reset_after"] / 1000 / max(1, (limit["remaining"] - SPARE_CONNECTIONS) // shards)
    return seconds


async def wait_if_few_are_left(client: discord.Client, shards: int) -> None:
    try:
        async with bounded(client):
            *_, limit = await client.http.get_bot_gateway()
    except (*DISCORD_ERRORS, discord.GatewayNotFound) as error:
        log.warning("Discord does not say how many connections are left today: %r", error)
        return
    if seconds := pause_before_connecting(limit, shards):
        log.warning(
            "Waiting %.0f s: the bot has connected very often today, and Discord resets a token that runs "
            "out of connections (%d are left). Look above for why it keeps restarting.",
            seconds,
            limit["remaining"],
        )
        await asyncio.sleep(seconds)
