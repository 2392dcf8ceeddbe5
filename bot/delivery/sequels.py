"""What follows once a message is up to date: its record, a game's thread, and notices."""

from bot.delivery import notices, posts, setbacks
from bot.delivery.failures import DISCORD_ERRORS, Failure, classify, is_worth_retrying
from bot.delivery.parts import Delivery
from bot.delivery.threads import open_thread
from bot.delivery.transport import Attempt
from bot.model.item import Item
from bot.model.match import Match
from bot.model.tournament import OrganiserWarning, Tournament
from bot.service import messages
from bot.ui.panel import Panel


async def finish(delivery: Delivery, item: Item, *, visible: bool) -> None:
    """Record what is on screen, and then do what else the row asks for."""
    await posts.delete_old_boards(delivery, item)
    if isinstance(item, Tournament) and item.warning is OrganiserWarning.DUE:
        try:
            await notices.warn_organiser(delivery, item)
        except DISCORD_ERRORS as error:
            await setbacks.back_off(delivery, item, error, delivery.context() if visible else None)
            return
    if not isinstance(item, Match):
        if item.message.retry_at is not None or visible:
            await messages.delivered(delivery.context(), item, visible=visible)
    elif visible and item.only_needs_showing:
        delivery.receipts.add(item)
    elif item.message.wants_thread and item.is_running:
        thread_id = await open_thread(delivery.sender, delivery.context(), item)
        if thread_id:  # it has the id of the message that it hangs from
            await posts.retire(delivery, item, thread_id, f"<#{thread_id}>", None)
        await messages.thread_settled(delivery.context(), item, thread_id)
    elif item.has_notice_work:
        await _notify(delivery, item, visible=visible)
    elif item.message.retry_at is not None or (visible and item.message.is_behind):
        await messages.delivered(delivery.context(), item, visible=visible)


async def _notify(delivery: Delivery, match: Match, *, visible: bool) -> None:
    shown = delivery.context()  # a live clock starts now, however long the notice takes
    try:
        await notices.update(delivery, match)
    except DISCORD_ERRORS as error:
        is_gone = classify(error, sending=True) is Failure.CHANNEL_GONE
        if is_gone and not is_worth_retrying(error, match.message.retries):
            await setbacks.give_up(delivery, Attempt(match, Panel(), error=error), Failure.CHANNEL_GONE)
        else:
            await setbacks.back_off(delivery, match, error, shown if visible else None)
    else:
        await messages.delivered(shown, match, visible=visible)
