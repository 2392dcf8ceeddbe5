"""Showing an item in a new message, and removing or retiring the message that it leaves."""

from contextlib import suppress
from datetime import datetime, timedelta

import discord

from bot.delivery import setbacks
from bot.delivery.failures import DISCORD_ERRORS, Failure, bounded
from bot.delivery.parts import Delivery
from bot.delivery.responder import Responder, Update
from bot.delivery.transport import Attempt, Way
from bot.model.item import Item
from bot.model.match import Match
from bot.service import items, messages
from bot.service.context import Origin
from bot.service.games import challenges
from bot.ui.items import hidden_game_panel, moved_panel
from bot.ui.panel import Panel


async def answer_command(delivery: Delivery, item: Item, update: Update) -> bool:
    responder = update.responder
    assert responder
    public = items.is_shown_publicly(responder.request, item)
    attempt = Attempt(item, await delivery.draw(item))
    ping, origin = item.message.was_never_shown, responder.request.origin
    may_post = public and item.message.reachable and item.message.channel_id == origin.channel_id
    # The answer would be a follow-up. That takes no nonce, so a retry of one could leave two boards.
    if may_post and ping and responder.is_deferred_click and delivery.has_post_to_spare(origin.channel_id):
        if posted := await delivery.transport.post(attempt, ping=ping):
            responder.count_as_public()
            await moved(delivery, item, origin, posted.id, asked=True)
            return True
        if attempt.error and attempt.met(Failure.TRANSIENT):
            raise attempt.error
    sent = await delivery.transport.answer(attempt, responder, public=public, ping=ping)
    if sent is None:
        if (
            may_post
            and attempt.met(Failure.OUR_FAULT)
            and (posted := await delivery.transport.post(attempt, ping=ping))
        ):
            await moved(delivery, item, responder.request.origin, posted.id, asked=True)
            await responder.send(Panel().text(posted.jump_url), public=False)
            return True
        assert attempt.error
        if item.message.post_at is not None:
            delivery.unanswered[item.key] = responder
        raise attempt.error  # the bot posts a new item by itself, once its answer is overdue
    update.answered = True
    if item.is_shared and not sent.public:
        await sent.edit(hidden_game_panel(responder.speaker))
        await challenges.abandon(delivery.context(), item)
        return False
    await moved(delivery, item, responder.request.origin, sent.message_id, asked=True)
    return True


async def post_due(delivery: Delivery, item: Item, update: Update) -> None:
    """Make the post that the stored row asks for."""
    message = item.message
    is_retry = item.needs_board and message.retries > 0 and not update.responder
    if item.key in delivery.unanswered:
        await _post_unless_answered(delivery, item, update)
    elif is_retry and delivery.sender.is_known_to_refuse(message.channel_id):
        await messages.refused(delivery.context(), item, hidden=message.stranded)
    else:
        await post_anew(delivery, item, update)


async def post_anew(delivery: Delivery, item: Item, update: Update) -> None:
    await post(delivery, Attempt(item, await delivery.draw(item)), update)


async def _post_unless_answered(delivery: Delivery, item: Item, update: Update) -> None:
    responder = delivery.unanswered[item.key]
    try:
        async with bounded(delivery.sender.client):
            sent = await responder.answer_that_arrived()
    except DISCORD_ERRORS as error:
        await setbacks.back_off(delivery, item, error)
        return
    delivery.unanswered.pop(item.key, None)
    if sent and item.message.was_never_shown and (sent.public or not item.is_shared):
        await moved(delivery, item, responder.request.origin, sent.message_id, asked=True, outdated=True)
    else:
        await post_anew(delivery, item, update)


async def post(delivery: Delivery, attempt: Attempt, update: Update) -> None:
    """Show it in a new message: through a token if there is one, or else through the channel."""
    item, message = attempt.item, attempt.item.message
    ping, responder = message.was_never_shown, update.responder
    if message.post_at is not None:
        # Its place may be a new thread, so a token serves only if the channel has failed.
        responder = responder if message.retries or not message.reachable else None
    elif token := delivery.transport.tokens.get(message.id or 0):
        responder = responder or token.responder
    if responder and (sent := await delivery.transport.answer(attempt, responder, public=True, ping=ping)):
        update.answered = responder is update.responder
        if sent.public or not item.is_shared:
            await moved(delivery, item, responder.request.origin, sent.message_id, asked=True)
            return
    began = discord.utils.utcnow()
    if message.reachable and (posted := await delivery.transport.post(attempt, ping=ping)):
        outdated = is_repeat(posted, began)
        await moved(
            delivery, item, Origin(channel_id=message.channel_id), posted.id, asked=False, outdated=outdated
        )
        return
    failure = attempt.failures.get(Way.CHANNEL_POST) or attempt.failures.get(Way.ANSWER)
    if failure is Failure.TRANSIENT:
        await setbacks.back_off(delivery, item, attempt.error)
    else:
        await setbacks.give_up(delivery, attempt, failure or Failure.CHANNEL_REFUSED)


def is_repeat(posted: discord.Message, began: datetime) -> bool:
    """Discord answers a repeated nonce with the message of the earlier try, as it was then."""
    return posted.created_at < began - timedelta(seconds=1)


async def moved(
    delivery: Delivery, item: Item, origin: Origin, message_id: int, *, asked: bool, outdated: bool = False
) -> None:
    if outdated:
        delivery.transport.forget_files(message_id)
    stored = await messages.posted(
        delivery.context(), item, origin, message_id, asked=asked, outdated=outdated
    )
    if isinstance(item, Match):
        await delete_old_boards(delivery, stored)
    elif item.message.id:
        await retire(delivery, item, item.message.id, stored.message.link, None)


async def delete_old_boards(delivery: Delivery, item: Item) -> None:
    """They stay on record until they are gone. One that is out of reach goes at the first click on it."""
    if not (old := item.message.left_behind):
        return
    try:
        for address in old:
            await delivery.transport.delete(address, item.message.retries, in_channel=item.message.reachable)
    except DISCORD_ERRORS as error:
        await setbacks.back_off(delivery, item, error)
    else:
        async with messages.amending(delivery.context(), item) as stored:
            stored.message.forget(old)


async def clear_clicked(delivery: Delivery, item: Item, message_id: int, tap: Responder) -> None:
    """Deal with a message that has been left behind. One that may have a thread keeps a link instead."""
    message = item.message
    if isinstance(item, Match) and message.id and message_id != message.channel_id:
        with suppress(*DISCORD_ERRORS):
            await tap.delete_clicked()
    else:
        await retire(delivery, item, message_id, message.link, tap)


async def retire(delivery: Delivery, item: Item, message_id: int, link: str, tap: Responder | None) -> None:
    """If this fails, the first click on the old message retires it."""
    attempt = Attempt(item, moved_panel(item, link))
    await delivery.transport.edit(attempt, message_id, tap, in_channel=item.message.reachable and not tap)
    delivery.transport.tokens.pop(message_id, None)
