"""Pinging a tournament's entrants, each as they have chosen."""

from collections.abc import Callable
from zlib import crc32

from bot.delivery.failures import DISCORD_ERRORS
from bot.delivery.sender import Sender
from bot.model.chores import Chore
from bot.model.people import Notices
from bot.service import announcements
from bot.service.context import Context
from bot.ui.tournaments import announcement

PINGS_A_MESSAGE = 60  # which keeps it within 2,000 characters, and Discord's 100 allowed mentions


async def announce(sender: Sender, context: Callable[[], Context], chore: Chore) -> None:
    if (found := await announcements.audience(context(), chore)) is None:
        return
    tournament, chosen = found
    nonce = f"a{crc32(chore.token.encode()):x}"
    in_channel = [user_id for user_id, wanted in chosen.items() if wanted is Notices.CHANNEL]
    for user_id in (user_id for user_id, wanted in chosen.items() if wanted is Notices.DM):
        try:
            await sender.dm(
                user_id, announcement(tournament, chore.kind, []), nonce=f"{nonce}-{user_id % 10**12}"
            )
        except DISCORD_ERRORS:  # the channel is better than silence
            in_channel.append(user_id)
    for first in range(0, len(in_channel), PINGS_A_MESSAGE):
        panel = announcement(tournament, chore.kind, in_channel[first : first + PINGS_A_MESSAGE])
        await sender.post(tournament.message.channel_id, panel, nonce=f"{nonce}-{first}", ping=True)
