"""One write of a message: choosing its step from its cause, and from what the stored row asks for."""

from bot.delivery import edits, following, posts, sequels, setbacks
from bot.delivery.failures import DISCORD_ERRORS
from bot.delivery.parts import Delivery
from bot.delivery.responder import Cause, Update
from bot.delivery.threads import prepare_thread
from bot.errors import PlayerError
from bot.model.item import Item, Key
from bot.model.match import Match
from bot.model.message import Address, Phase
from bot.service import items, messages
from bot.storage.engines import DatabaseError


async def run(delivery: Delivery, key: Key, latest: Item | None, update: Update) -> bool:
    """Return whether the responder's answer is a new message that shows the item."""
    item = latest or await items.latest(delivery.context(), *key)
    if item is None:
        return False
    try:
        return await _run(delivery, item, update)
    except (PlayerError, DatabaseError, *DISCORD_ERRORS):
        raise
    except Exception:  # a fault of ours, which would otherwise recur without a pause
        await messages.failed(delivery.context(), item, visible=False)
        raise


async def _run(delivery: Delivery, item: Item, update: Update) -> bool:
    responder, message = update.responder, item.message
    update.follows = item.key in delivery.buried
    delivery.buried.discard(item.key)
    if update.cause is Cause.COMMAND:
        return await posts.answer_command(delivery, item, update)
    if responder and (clicked := responder.request.clicked_id) and update.cause is Cause.TAP:
        if message.replaces(clicked, responder.request.origin.channel_id):
            await posts.clear_clicked(delivery, item, clicked, responder)
            return False
        if message.id != clicked:  # it was posted just before a crash
            origin = responder.request.origin
            async with messages.amending(delivery.context(), item) as item:
                item.attach(Address(origin.channel_id, clicked), reachable=origin.reachable)
                item.message.keep_due(delivery.context().now)
        if not await following.follow(delivery, item, update):
            await edits.edit(delivery, item, update, responder)
        return False
    match item.message.phase(delivery.context().now):
        case Phase.AWAITING_ANSWER:
            pass
        case Phase.TO_POST if isinstance(item, Match) and item.awaits_thread:
            try:
                await prepare_thread(delivery.sender, delivery.context, item)
            except DISCORD_ERRORS as error:
                await setbacks.back_off(delivery, item, error)
        case Phase.TO_POST:
            await posts.post_due(delivery, item, update)
        case Phase.MISSING if responder:
            await posts.post_anew(delivery, item, update)
        case Phase.MISSING:
            await sequels.finish(delivery, item, visible=False)
        case Phase.BEHIND | Phase.CURRENT:
            if not await following.follow(delivery, item, update):
                await edits.edit(delivery, item, update, None)
    return update.answered
