"""Pinging a tournament's entrants, each as they have chosen."""

from collections.abc import Callable
from zlib import crc32

from bot.delivery.failures import DISCORD_ERRORS, Failure, classify, is_deleted_channel, is_worth_retrying
from bot.delivery.sender import Sender
from bot.model.chores import Chore
from bot.model.people import Notices
from bot.model.tournament import Tournament
from bot.service import announcements, servers
from bot.service.context import Context
from bot.ui.tournaments import announcement

PINGS_A_MESSAGE = 60  # which keeps it within 2,000 characters, and Discord's 100 allowed mentions


async def announce(sender: Sender, context: Callable[[], Context], chore: Chore) -> None:
    """Each DM becomes a chore of its own, so that a retry repeats none that has arrived."""
    if (found := await announcements.audience(context(), chore)) is None:
        return
    tournament, chosen = found
    if chore.user_id:
        if chosen.get(chore.user_id) is Notices.DM:
            await _by_dm(sender, tournament, chore)
        return
    try:
        await _ping(sender, tournament, chore, [each for each in chosen if chosen[each] is Notices.CHANNEL])
    except DISCORD_ERRORS as error:
        if is_worth_retrying(error, chore.retries):
            raise
        if is_deleted_channel(error) and tournament.active:
            await servers.channel_deleted(context(), tournament.lock, tournament.message.channel_id)
    await announcements.tell_by_dm(context(), chore, [each for each in chosen if chosen[each] is Notices.DM])


async def _by_dm(sender: Sender, tournament: Tournament, chore: Chore) -> None:
    try:
        await sender.dm(chore.user_id, announcement(tournament, chore.kind, []), nonce=_nonce(chore, "dm"))
    except DISCORD_ERRORS as error:
        if classify(error) is Failure.TRANSIENT:
            raise
        await _ping(sender, tournament, chore, [chore.user_id])  # the channel is better than silence


async def _ping(sender: Sender, tournament: Tournament, chore: Chore, user_ids: list[int]) -> None:
    for first in range(0, len(user_ids), PINGS_A_MESSAGE):
        panel = announcement(tournament, chore.kind, user_ids[first : first + PINGS_A_MESSAGE])
        await sender.post(tournament.message.channel_id, panel, nonce=_nonce(chore, first), ping=True)


def _nonce(chore: Chore, part: object) -> str:
    return f"a{crc32(chore.token.encode()):x}-{part}"
