"""Notices. An edit notifies nobody, so a notice is a message, removed once it is answered."""

import logging
from zlib import crc32

import discord

from bot.delivery.failures import Failure, bounded, classify, is_worth_retrying
from bot.delivery.parts import Delivery
from bot.model.match import Match
from bot.model.notice import News, SentNotice
from bot.model.people import ERASED, Notices
from bot.model.tournament import Tournament
from bot.service import messages
from bot.ui.notices import notice_panel
from bot.ui.tournaments import warning_panel

log = logging.getLogger(__name__)


async def update(delivery: Delivery, match: Match) -> None:
    """Remove an outdated notice and send a due one. A transient failure is raised, and so stays due."""
    async with bounded(delivery.sender.client):
        if match.notice.sent:
            await _remove(delivery, match, match.notice.sent)
        sent = await _send(delivery, match) if match.notice.due else None
    # The answer to a challenge, or how a game ended, stays true, so those are never removed.
    lasting = match.notice.subject in (News.ACCEPTED, News.DECLINED, News.EXPIRED, News.RESULT)
    standing = SentNotice(sent.channel.id, sent.id, match.revision) if sent and not lasting else None
    async with messages.amending(delivery.context(), match) as stored:
        stored.mark_notified(match, standing)


async def warn_organiser(delivery: Delivery, tournament: Tournament) -> None:
    """Send the warning by DM, since the channel takes no post. A transient failure is raised."""
    try:
        if tournament.organiser_id != ERASED:
            nonce = f"w{tournament.id}-{tournament.round}"
            await delivery.sender.dm(tournament.organiser_id, warning_panel(tournament), nonce=nonce)
    except discord.HTTPException as error:
        _unless_transient(error)
    async with messages.amending(delivery.context(), tournament) as stored:
        stored.mark_warned()


async def _remove(delivery: Delivery, match: Match, old: SentNotice) -> None:
    try:
        if token := delivery.transport.tokens.get(old.message_id):
            await token.responder.followup.delete_message(old.message_id)
        elif match.message.reachable or old.channel_id != match.message.channel_id:
            await delivery.sender.client.http.delete_message(old.channel_id, old.message_id)
    except discord.HTTPException as error:
        _unless_transient(error)


async def _send(delivery: Delivery, match: Match) -> discord.Message | None:
    """Send it as each addressee has chosen, and return the last message."""
    chosen = {each: await messages.chosen_notices(delivery.context(), each) for each in match.addressees}
    left = [user_id for user_id, wanted in chosen.items() if wanted is not Notices.OFF]
    sent = None
    # The start of a game is announced beside its board, where a mention also opens a thread to them.
    for user_id in [each for each in left if chosen[each] is Notices.DM and not match.announces_start]:
        if direct := await _by_dm(delivery, match, user_id):  # else the channel is better than silence
            sent = direct
            left.remove(user_id)
    if left and (in_channel := await _try_channel(delivery, match, left)):
        return in_channel
    if match.notice.reminded or match.message.stranded:  # silence could cost them the game
        for user_id in (each for each in left if chosen[each] is Notices.CHANNEL):
            sent = await _by_dm(delivery, match, user_id)
    return sent


async def _by_dm(delivery: Delivery, match: Match, user_id: int) -> discord.Message | None:
    try:
        panel = notice_panel(match, [user_id], by_dm=True)
        return await delivery.sender.dm(user_id, panel, nonce=_nonce(match, user_id), ping=True)
    except discord.HTTPException as error:
        _unless_transient(error)
        return None


async def _try_channel(delivery: Delivery, match: Match, user_ids: list[int]) -> discord.Message | None:
    try:
        return await _in_channel(delivery, match, user_ids)
    except discord.HTTPException as error:
        is_gone = classify(error, sending=True) is Failure.CHANNEL_GONE
        if match.message.reachable and (is_gone or is_worth_retrying(error, match.message.retries)):
            raise  # so that it is tried again, or the game is found another channel
        _unless_transient(error)
        return None


async def _in_channel(delivery: Delivery, match: Match, user_ids: list[int]) -> discord.Message | None:
    panel = notice_panel(match, user_ids, by_dm=False)
    if match.message.reachable:
        return await delivery.sender.post(match.message.channel_id, panel, nonce=_nonce(match), ping=True)
    if token := delivery.transport.tokens.get(match.message.id or 0):
        sent = await token.responder.followup.send(wait=True, **delivery.sender.arguments(panel, ping=True))
        delivery.transport.tokens[sent.id] = token
        return sent
    return None


def _nonce(match: Match, user_id: int | None = None) -> str:
    """This makes a repeated try harmless, and tells each notice from the others of its turn."""
    notice = match.notice
    unique = match.revision, match.offer_number, notice.reminded, notice.subject, notice.sent, user_id
    return f"n{match.id}-{crc32(repr(unique).encode())}"


def _unless_transient(error: discord.HTTPException) -> None:
    if classify(error) is Failure.TRANSIENT:
        raise error
    log.info("A notice was refused: %s", error)
