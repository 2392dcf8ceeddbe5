"""Recording a write that Discord did not take, so that it is tried again or given up."""

import logging

from bot.delivery.failures import (
    Failure,
    classify,
    is_deleted_channel,
    is_lack_of_permission,
    is_worth_retrying,
)
from bot.delivery.parts import Delivery
from bot.delivery.transport import Attempt
from bot.model.item import Item
from bot.model.match import Match
from bot.model.tournament import Tournament
from bot.service import messages, servers
from bot.service.context import Context

log = logging.getLogger(__name__)


async def back_off(
    delivery: Delivery, item: Item, error: Exception | None, shown: Context | None = None
) -> None:
    log.warning("Discord did not take a write for %s, which stays due: %r", item.key, error)
    await messages.failed(shown or delivery.context(), item, visible=shown is not None)


async def give_up(delivery: Delivery, attempt: Attempt, failure: Failure) -> None:
    item, last_seen = attempt.item, delivery.watch.last_seen(attempt.item.key)
    level = logging.ERROR if failure is Failure.OUR_FAULT else logging.WARNING
    log.log(level, "Could not show %s: %r", item.key, attempt.error)
    delivery.transport.tokens.pop(item.message.id or 0, None)  # or the next write would fail the same way
    gone = failure in (Failure.CHANNEL_GONE, Failure.OUR_FAULT)
    if failure is Failure.MESSAGE_GONE:
        async with messages.amending(context := delivery.context(), item) as stored:
            stored.lose_message(context.moment, last_seen)
    elif isinstance(item, Tournament) and item.active and is_deleted_channel(attempt.error):
        await servers.channel_deleted(delivery.context(), item.lock, item.message.channel_id)
    elif attempt.error and _is_tried_again(item, attempt.error):
        await messages.refused(delivery.context(), item, hidden=gone)
    else:
        await messages.channel_refused(delivery.context(), item, last_seen, gone=gone)


def _is_tried_again(item: Item, refusal: Exception) -> bool:
    """A game that cannot go on without a board is tried for as long as its channel is there."""
    message = item.message
    in_thread = isinstance(item, Match) and item.is_running and message.channel_id != item.home_id
    has_other_way = in_thread or (isinstance(item, Tournament) and message.id and message.post_at is not None)
    if has_other_way or not message.reachable:
        return False
    if item.needs_board and message.id is None:
        return is_lack_of_permission(refusal) or classify(refusal, sending=True) is not Failure.CHANNEL_GONE
    return is_worth_retrying(refusal, message.retries)
