"""Editing an item's message, and what to do instead if no edit works."""

from bot.delivery import posts, sequels, setbacks
from bot.delivery.failures import Failure
from bot.delivery.parts import Delivery
from bot.delivery.responder import Responder, Update
from bot.delivery.transport import Attempt, Way
from bot.model.item import Item

STALLS = 2  # retries after which an edit that hangs is taken for one that Discord will not allow


async def edit(delivery: Delivery, item: Item, update: Update, tap: Responder | None) -> None:
    message, received = item.message, delivery.receipts.covers(item)
    assert message.id
    if not update.forced and (received or not message.is_behind):
        await sequels.finish(delivery, item, visible=received)
        return
    attempt = Attempt(item, await delivery.draw(item))
    if await delivery.transport.edit(attempt, message.id, tap, in_channel=message.reachable):
        delivery.watch.note_shown(item)
        await sequels.finish(delivery, item, visible=True)
        return
    refusal = attempt.failures.get(Way.CHANNEL_EDIT)
    stalled = isinstance(attempt.error, TimeoutError) and message.retries >= STALLS
    if attempt.met(Failure.TRANSIENT) and refusal in (None, Failure.TRANSIENT) and not stalled:
        await setbacks.back_off(delivery, item, attempt.error)
    elif update.responder and not message.edit_only:
        await posts.post(delivery, attempt, update)
    elif refusal in (Failure.MESSAGE_GONE, Failure.CHANNEL_REFUSED, Failure.CHANNEL_GONE):
        await setbacks.give_up(delivery, attempt, refusal)
    elif message.edit_only:
        await sequels.finish(delivery, item, visible=False)
    elif stalled or attempt.met(Failure.OUR_FAULT, Failure.MESSAGE_FROZEN):
        await posts.post(delivery, attempt, update)
    else:  # the bot cannot write there, so the message waits for the next tap
        await sequels.finish(delivery, item, visible=False)
