"""Pinging a tournament's entrants, each as they have chosen."""

from collections.abc import Callable
from contextlib import suppress
from zlib import crc32

from bot.delivery.failures import DISCORD_ERRORS, is_deleted_channel, is_worth_retrying
from bot.delivery.sender import Sender
from bot.model.chores import Chore
from bot.model.people import Notices
from bot.service import announcements, servers
from bot.service.context import Context
from bot.ui.tournaments import announcement

PINGS_A_MESSAGE = 60  # which keeps it within 2,000 characters, and Discord's 100 allowed mentions


async def announce(sender: Sender, context: Callable[[], Context], chore: Chore) -> None:
    """Only the first posts are tried again. The DMs come after them, so that no retry repeats one."""
    if (found := await announcements.audience(context(), chore)) is None:
        return None
    tournament, chosen = found
    nonce, channel_id = f"a{crc32(chore.token.encode()):x}", tournament.message.channel_id

    async def ping(user_ids: list[int], key: str) -> None:
        for first in range(0, len(user_ids), PINGS_A_MESSAGE):
            panel = announcement(tournament, chore.kind, user_ids[first : first + PINGS_A_MESSAGE])
            await sender.post(channel_id, panel, nonce=f"{nonce}-{key}{first}", ping=True)

    try:
        await ping([user_id for user_id, wanted in chosen.items() if wanted is Notices.CHANNEL], "c")
    except DISCORD_ERRORS as error:
        if is_worth_retrying(error, chore.retries):
            raise
        if is_deleted_channel(error) and tournament.active:
            await servers.channel_deleted(context(), tournament.lock, channel_id)
            return
    unreached = []
    for user_id in (user_id for user_id, wanted in chosen.items() if wanted is Notices.DM):
        try:
            await sender.dm(
                user_id, announcement(tournament, chore.kind, []), nonce=f"{nonce}-{user_id % 10**12}"
            )
        except DISCORD_ERRORS:
            unreached.append(user_id)
    with suppress(*DISCORD_ERRORS):
        await ping(unreached, "d")  # the channel is better than silence
