"""Bringing a buried board below the chat. If anything is in the way, it is edited where it is."""

import asyncio

import discord

from bot.delivery import posts
from bot.delivery.failures import Failure
from bot.delivery.parts import Delivery
from bot.delivery.responder import Cause, Responder, Update
from bot.delivery.transport import Attempt, Way
from bot.model.item import Item
from bot.model.retries import RETRIES_OF_A_REFUSAL
from bot.service import messages
from bot.service.context import Origin

LONGEST_POST = 2  # seconds for which the next move may have to wait


async def follow(delivery: Delivery, item: Item, update: Update) -> bool:
    """Move the board if a move has found it buried, or its last move is unfinished. True if it has moved."""
    message = item.message
    is_unfinished = message.moving and update.cause is Cause.DUE
    if not (update.follows or is_unfinished) or message.wants_thread or message.id is None:
        return False
    if message.reachable and delivery.has_post_to_spare(message.channel_id):
        return await _by_post(delivery, item, update)
    if message.moving:
        await _postpone(delivery, item, in_doubt=message.reachable)
    elif update.responder and not message.reachable:
        return await _by_token(delivery, item, update, update.responder)
    return False


async def _by_post(delivery: Delivery, item: Item, update: Update) -> bool:
    """An answer to the tap would show as a reply to a deleted message, so this is a post of its own."""
    channel_id, began = item.message.channel_id, discord.utils.utcnow()
    delivery.posting_in.add(channel_id)
    try:
        await _set_moving(delivery, item, True)  # so that a restart finds the post again, by its nonce
        attempt = Attempt(item, await delivery.draw(item))
        posted, _ = await asyncio.gather(
            delivery.transport.post(attempt, ping=False, timeout=LONGEST_POST),
            _acknowledge(delivery, item, update),
        )
    finally:
        delivery.posting_in.discard(channel_id)
    if posted is None:
        delivery.sender.chatter.forget(channel_id)
        await _postpone(delivery, item, in_doubt=attempt.failures[Way.CHANNEL_POST] is Failure.TRANSIENT)
        return False
    outdated = item.message.moving or posts.is_repeat(posted, began)
    await posts.moved(delivery, item, Origin(channel_id=channel_id), posted.id, asked=True, outdated=outdated)
    return True


async def _by_token(delivery: Delivery, item: Item, update: Update, responder: Responder) -> bool:
    """A user install has no other way."""
    if responder.request.origin.channel_id != item.message.channel_id:
        return False
    await _acknowledge(delivery, item, update)
    attempt = Attempt(item, await delivery.draw(item))
    sent = await delivery.transport.answer(attempt, responder, public=True, ping=False)
    if sent is None or (item.is_shared and not sent.public):
        delivery.sender.chatter.forget(item.message.channel_id)
        return False
    update.answered = True
    await posts.moved(delivery, item, responder.request.origin, sent.message_id, asked=True)
    return True


async def _acknowledge(delivery: Delivery, item: Item, update: Update) -> None:
    """The tap's token can then delete the old board, which spares the channel's limit."""
    if update.cause is Cause.TAP and update.responder and item.message.id:
        delivery.transport.keep_token(item.message.id, update.responder)
        await update.responder.defer()


async def _postpone(delivery: Delivery, item: Item, *, in_doubt: bool) -> None:
    """A post that may have arrived is repeated while its nonce lasts, or it would stay as a second board."""
    if in_doubt and item.message.retries < RETRIES_OF_A_REFUSAL:
        await messages.failed(delivery.context(), item, visible=False)
    else:
        await _set_moving(delivery, item, False)


async def _set_moving(delivery: Delivery, item: Item, moving: bool) -> None:
    async with messages.amending(context := delivery.context(), item) as stored:
        stored.message.set_moving(moving, context.now)
