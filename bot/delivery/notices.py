"""Notices. An edit notifies nobody, so a notice is a message, removed once it is answered."""

import logging
from zlib import crc32

import discord

from bot.delivery.failures import Failure, bounded, classify, is_worth_retrying
from bot.delivery.parts import Delivery
from bot.delivery.responder import Token
from bot.i18n import speaker
from bot.jobs import in_thread
from bot.model import notice_rules
from bot.model.match import Match
from bot.model.message import Address
from bot.model.notice import News, SentNotice
from bot.model.people import ERASED, Notices
from bot.model.tournament import Tournament
from bot.service import messages
from bot.ui.notices import has_pad, notice_panel
from bot.ui.panel import Panel
from bot.ui.tournaments import warning_panel
from bot.ui.turns import offer_to, turn_notice

log = logging.getLogger(__name__)


async def update(delivery: Delivery, match: Match) -> None:
    """Remove or correct outdated notices, and send a due one. A transient failure is raised."""
    async with bounded(delivery.sender.client):
        standing = [kept for old in match.notice.sent if (kept := await _revise(delivery, match, old))]
        sent = await _send(delivery, match) if match.notice.due else []
    # What became of a challenge or a game stays true, so those are never removed.
    if match.notice.subject not in (News.DECLINED, News.EXPIRED, News.RESULT):
        standing += sent
    async with messages.amending(delivery.context(), match) as stored:
        stored.mark_notified(match, tuple(standing))


async def _revise(delivery: Delivery, match: Match, old: SentNotice) -> SentNotice | None:
    """Return the notice as it stands now, or None once it is deleted."""
    if not notice_rules.is_replaced(match, old):
        if not notice_rules.is_outdated(match, old):
            return old
        if old.has_pad and old.revision == match.revision:
            return await _correct(delivery, match, old)
    address = Address(old.channel_id, old.message_id)
    await delivery.transport.delete(address, match.message.retries, in_channel=_is_within_reach(match, old))
    return None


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


def _is_within_reach(match: Match, notice: SentNotice) -> bool:
    return match.message.reachable or notice.channel_id != match.message.channel_id


async def _correct(delivery: Delivery, match: Match, old: SentNotice) -> SentNotice:
    """Its offer is gone, but it is still their move. An edit says so without a second ping."""
    mover_id, token = match.mover_id or 0, delivery.transport.tokens.get(old.message_id)
    panel = await in_thread(turn_notice, speaker(match.message.language), match, mover_id, old.channel_id)
    if len(match.position.playable_boards) == 1:  # else they may have picked a board, which redraws it
        panel.keeps_files = delivery.transport.has_sent_files(panel, old.message_id)
    try:
        if not (token and await token.edit(panel)) and _is_within_reach(match, old):
            await delivery.sender.edit(old.channel_id, old.message_id, panel)
    except discord.HTTPException as error:
        _unless_transient(error)
    return _record(delivery, match, panel, [mover_id], Address(old.channel_id, old.message_id))


def _record(
    delivery: Delivery, match: Match, panel: Panel, user_ids: list[int], address: Address
) -> SentNotice:
    delivery.transport.note_files(match, panel, address.message_id)
    delivery.sender.chatter.note_harmless(address.message_id)
    offer_number = match.offer_number if any(offer_to(match, each) for each in user_ids) else None
    side = match.side_of(user_ids[0]) if len(user_ids) == 1 else None
    return SentNotice(
        *address, match.revision, side, offer_number, has_pad(match, user_ids, address.channel_id)
    )


async def _send(delivery: Delivery, match: Match) -> list[SentNotice]:
    """Send it as each addressee has chosen."""
    chosen = {each: await messages.chosen_notices(delivery.context(), each) for each in match.addressees}
    left = [user_id for user_id, wanted in chosen.items() if wanted is not Notices.OFF]
    sent = []
    # The start of a game is announced beside its board, where a mention also opens a thread to them.
    for user_id in [each for each in left if chosen[each] is Notices.DM and not match.announces_start]:
        if direct := await _by_dm(delivery, match, user_id):  # else the channel is better than silence
            sent.append(direct)
            left.remove(user_id)
    if left and (in_channel := await _try_channel(delivery, match, left)):
        return [*sent, in_channel]
    if match.notice.reminded or match.message.stranded:  # silence could cost them the game
        for user_id in (each for each in left if chosen[each] is Notices.CHANNEL):
            sent += filter(None, [await _by_dm(delivery, match, user_id)])
    return sent


async def _by_dm(delivery: Delivery, match: Match, user_id: int) -> SentNotice | None:
    try:
        panel = await in_thread(notice_panel, match, [user_id], None)
        sent = await delivery.sender.dm(user_id, panel, nonce=_nonce(match, user_id), ping=True)
        return _record(delivery, match, panel, [user_id], Address(sent.channel.id, sent.id))
    except discord.HTTPException as error:
        _unless_transient(error)
        return None


async def _try_channel(delivery: Delivery, match: Match, user_ids: list[int]) -> SentNotice | None:
    try:
        return await _in_channel(delivery, match, user_ids)
    except discord.HTTPException as error:
        is_gone = classify(error, sending=True) is Failure.CHANNEL_GONE
        if match.message.reachable and (is_gone or is_worth_retrying(error, match.message.retries)):
            raise  # so that it is tried again, or the game is found another channel
        _unless_transient(error)
        return None


async def _in_channel(delivery: Delivery, match: Match, user_ids: list[int]) -> SentNotice | None:
    channel_id = match.message.channel_id
    panel = await in_thread(notice_panel, match, user_ids, channel_id)
    if match.message.reachable:
        message_id = (await delivery.sender.post(channel_id, panel, nonce=_nonce(match), ping=True)).id
    elif token := delivery.transport.tokens.get(match.message.id or 0):
        sent = await token.responder.send(panel, public=True, ping=True, counted=False)
        delivery.transport.tokens[message_id := sent.message_id] = Token.of_answer(token.responder, sent)
    else:
        return None
    return _record(delivery, match, panel, user_ids, Address(channel_id, message_id))


def _nonce(match: Match, user_id: int | None = None) -> str:
    """This makes a repeated try harmless, and tells each notice from the others of its turn."""
    notice = match.notice
    unique = match.revision, match.offer_number, notice.reminded, notice.subject, notice.sent, user_id
    return f"n{match.id}-{crc32(repr(unique).encode())}"


def _unless_transient(error: discord.HTTPException) -> None:
    if classify(error) is Failure.TRANSIENT:
        raise error
    log.info("A notice was refused: %s", error)
