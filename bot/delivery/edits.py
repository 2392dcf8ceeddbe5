"""Editing an item's message, and what to do instead if no edit works."""

from dataclasses import dataclass

from bot.delivery.causes import Update
from bot.delivery.drawing import Drawing
from bot.delivery.failures import Failure
from bot.delivery.posts import Posts
from bot.delivery.receipts import Receipts
from bot.delivery.responder import Responder
from bot.delivery.sequels import Sequels
from bot.delivery.setbacks import Setbacks
from bot.delivery.transport import Attempt, Transport, Way
from bot.delivery.watch import BoardWatch
from bot.model.item import Item

STALLS = 2  # retries after which an edit that hangs is taken for one that Discord will not allow


@dataclass
class Edits:
    transport: Transport
    receipts: Receipts
    watch: BoardWatch
    drawing: Drawing
    posts: Posts
    sequels: Sequels
    setbacks: Setbacks

    async def edit(self, item: Item, update: Update, tap: Responder | None) -> None:
        message, received = item.message, self.receipts.covers(item)
        assert message.id
        if not update.forced and (received or not message.is_behind):
            await self.sequels.finish(item, visible=received)
            return
        attempt = Attempt(item, await self.drawing.draw(item))
        if await self.transport.edit(attempt, message.id, tap, in_channel=message.reachable):
            self.watch.note_shown(item)
            await self.sequels.finish(item, visible=True)
            return
        refusal = attempt.failures.get(Way.CHANNEL_EDIT)
        stalled = isinstance(attempt.error, TimeoutError) and message.retries >= STALLS
        if attempt.met(Failure.TRANSIENT) and refusal in (None, Failure.TRANSIENT) and not stalled:
            await self.setbacks.back_off(item, attempt.error)
        elif update.responder and not message.edit_only:
            await self.posts.post(attempt, update)
        elif refusal in (Failure.MESSAGE_GONE, Failure.CHANNEL_REFUSED, Failure.CHANNEL_GONE):
            await self.setbacks.give_up(attempt, refusal)
        elif message.edit_only:
            await self.sequels.finish(item, visible=False)
        elif stalled or attempt.met(Failure.OUR_FAULT, Failure.MESSAGE_FROZEN):
            await self.posts.post(attempt, update)
        else:  # the bot cannot write there, so the message waits for the next tap
            await self.sequels.finish(item, visible=False)
