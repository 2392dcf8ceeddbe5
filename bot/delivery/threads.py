"""Opening a game's thread, and the private threads that a tournament's games take turns in."""

import logging
from collections.abc import Callable
from typing import Final

import discord

from bot.delivery.failures import (
    ARCHIVED_THREAD,
    DISCORD_ERRORS,
    LOCKED_THREAD,
    UNKNOWN_CHANNEL,
    Failure,
    bounded,
    classify,
)
from bot.delivery.sender import Sender
from bot.model.match import Match
from bot.model.tournament import MAX_THREADS, Tournament
from bot.service import items, messages
from bot.service.context import Context
from bot.service.tournaments import threads
from bot.ui.items import thread_name
from bot.ui.tournaments import next_thread_name

log = logging.getLogger(__name__)

_THREAD_EXISTS = 160004
_THREAD_UNUSABLE = (UNKNOWN_CHANNEL, ARCHIVED_THREAD, LOCKED_THREAD)
_HOUR: Final = 60  # minutes
_WEEK: Final = 10_080


async def open_thread(sender: Sender, context: Context, match: Match) -> int | None:
    """Return the id of a thread that hangs from the game's message, or None if there can be none."""
    message, client = match.message, sender.client
    if not (message.id and message.reachable and sender.take_thread()):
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


async def prepare_thread(sender: Sender, context: Callable[[], Context], match: Match) -> None:
    """Take the next step towards a tournament game's thread: opening one, or letting its players in.

    These threads are private, because Discord announces each public one in the channel.
    """
    if match.message.channel_id == match.home_id:
        await _open_private_thread(sender, context, match)
        return
    try:
        for user_id in match.people:
            async with bounded(sender.client):
                await sender.client.http.add_user_to_thread(match.message.channel_id, user_id)
    except discord.HTTPException as error:
        if classify(error) is Failure.TRANSIENT:
            raise  # and so it stays due
        log.info("A player of %s cannot be let into its thread: %s", match.key, error)
        await (threads.lost if error.code in _THREAD_UNUSABLE else threads.closed_to_player)(context(), match)
    else:
        await messages.thread_settled(context(), match, None)


async def _open_private_thread(sender: Sender, context: Callable[[], Context], match: Match) -> None:
    tournament = await items.latest(context(), Tournament, match.tournament_id or 0)
    thread_id, forbidden = None, False
    if (
        tournament
        and tournament.threads
        and len(tournament.thread_ids) < MAX_THREADS
        and sender.take_thread()
    ):
        try:
            thread_id = await sender.open_private_thread(
                match.home_id, next_thread_name(tournament), _HOUR if tournament.is_live else _WEEK
            )
        except DISCORD_ERRORS as error:
            log.warning("Could not open a thread for %s: %r", match.key, error)
            forbidden = isinstance(error, discord.Forbidden)
    await threads.opened(context(), match, thread_id, forbidden=forbidden)
