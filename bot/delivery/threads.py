"""Opening a game's thread."""

import logging
from typing import Final

import discord

from bot.delivery.failures import DISCORD_ERRORS, bounded
from bot.model.match import Match
from bot.service import messages
from bot.service.context import Context
from bot.ui.items import thread_name

log = logging.getLogger(__name__)

_THREAD_EXISTS = 160004
_WEEK: Final = 10_080  # minutes


async def open_thread(client: discord.Client, context: Context, match: Match) -> int | None:
    """Return the id of a thread that hangs from the game's message, or None if there can be none."""
    message = match.message
    if not (message.id and message.reachable):
        return None
    name = thread_name(match, await messages.names(context, match.server_id, match.people))
    try:
        async with bounded(client):
            await client.http.start_thread_with_message(
                message.channel_id, message.id, name=name, auto_archive_duration=_WEEK
            )
    except DISCORD_ERRORS as error:
        # discord.py holds back the answer to the last call that a rate limit allows, until the limit passes.
        if getattr(error, "code", None) != _THREAD_EXISTS and not client.get_channel(message.id):
            log.warning("Could not open a thread for %s: %r", match.key, error)
            return None
    return message.id
