"""Showing an item in a new message, and retiring the message that it leaves."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import timedelta

import discord
from cachetools import LRUCache

from bot.delivery.causes import Update
from bot.delivery.drawing import Drawing
from bot.delivery.failures import DISCORD_ERRORS, Failure, bounded
from bot.delivery.responder import Responder
from bot.delivery.sender import Sender
from bot.delivery.setbacks import Setbacks
from bot.delivery.transport import MAX_TOKENS, Attempt, Transport, Way
from bot.model.item import Item, Key
from bot.service import items, messages
from bot.service.context import Context, Origin
from bot.service.games import challenges
from bot.ui.items import hidden_game_panel, moved_panel
from bot.ui.panel import Panel


@dataclass
class Posts:
    sender: Sender
    context: Callable[[], Context]
    transport: Transport
    drawing: Drawing
    setbacks: Setbacks
    # Commands whose answer failed, and may have got through all the same.
    _doubtful: LRUCache[Key, Responder] = field(default_factory=lambda: LRUCache(MAX_TOKENS))

    async def answer_command(self, item: Item, update: Update) -> bool:
        responder = update.responder
        assert responder
        public = items.is_shown_publicly(responder.request, item)
        attempt = Attempt(item, await self.drawing.draw(item))
        sent = await self.transport.answer(
            attempt, responder, public=public, ping=item.message.was_never_shown
        )
        if sent is None:
            may_post = (
                public
                and item.message.reachable
                and item.message.channel_id == responder.request.origin.channel_id
            )
            ping = item.message.was_never_shown
            if (
                may_post
                and attempt.met(Failure.OUR_FAULT)
                and (posted := await self.transport.post(attempt, ping=ping))
            ):
                await self._moved(item, responder.request.origin, posted.id, asked=True)
                await responder.send(Panel().text(posted.jump_url), public=False)
                return True
            assert attempt.error
            if item.message.post_at is not None:
                self._doubtful[item.key] = responder
            raise attempt.error  # the bot posts a new item by itself, once its answer is overdue
        update.answered = True
        if item.is_shared and not sent.public:
            await sent.edit(hidden_game_panel(responder.speaker))
            await challenges.abandon(self.context(), item)
            return False
        await self._moved(item, responder.request.origin, sent.message_id, asked=True)
        return True

    async def post_due(self, item: Item, update: Update) -> None:
        """Make the post that the stored row asks for."""
        message = item.message
        is_retry = item.needs_board and message.retries > 0 and not update.responder
        if item.key in self._doubtful:
            await self._post_unless_answered(item, update)
        elif is_retry and self.sender.is_known_to_refuse(message.channel_id):
            await messages.refused(self.context(), item, hidden=message.stranded)
        else:
            await self.post_anew(item, update)

    async def post_anew(self, item: Item, update: Update) -> None:
        await self.post(Attempt(item, await self.drawing.draw(item)), update)

    async def _post_unless_answered(self, item: Item, update: Update) -> None:
        responder = self._doubtful[item.key]
        try:
            async with bounded(self.sender.client):
                sent = await responder.answer_that_arrived()
        except DISCORD_ERRORS as error:
            await self.setbacks.back_off(item, error)
            return
        self._doubtful.pop(item.key, None)
        if sent and item.message.was_never_shown and (sent.public or not item.is_shared):
            await self._moved(item, responder.request.origin, sent.message_id, asked=True, outdated=True)
        else:
            await self.post_anew(item, update)

    async def post(self, attempt: Attempt, update: Update) -> None:
        """Show it in a new message: through a token if there is one, or else through the channel."""
        item, message = attempt.item, attempt.item.message
        ping, responder = message.was_never_shown, update.responder
        if message.post_at is not None:
            # Its place may be a new thread, so a token serves only if the channel has failed.
            responder = responder if message.retries or not message.reachable else None
        elif token := self.transport.tokens.get(message.id or 0):
            responder = responder or token.responder
        if responder and (sent := await self.transport.answer(attempt, responder, public=True, ping=ping)):
            update.answered = responder is update.responder
            if sent.public or not item.is_shared:
                await self._moved(item, responder.request.origin, sent.message_id, asked=True)
                return
        began = discord.utils.utcnow()
        if message.reachable and (posted := await self.transport.post(attempt, ping=ping)):
            # Discord answers a repeated nonce with the message of the earlier try, as it was then.
            outdated = posted.created_at < began - timedelta(seconds=1)
            await self._moved(
                item, Origin(channel_id=message.channel_id), posted.id, asked=False, outdated=outdated
            )
            return
        failure = attempt.failures.get(Way.CHANNEL_POST) or attempt.failures.get(Way.ANSWER)
        if failure is Failure.TRANSIENT:
            await self.setbacks.back_off(item, attempt.error)
        else:
            await self.setbacks.give_up(attempt, failure or Failure.CHANNEL_REFUSED)

    async def _moved(
        self, item: Item, origin: Origin, message_id: int, *, asked: bool, outdated: bool = False
    ) -> None:
        link = await messages.posted(self.context(), item, origin, message_id, asked=asked, outdated=outdated)
        if item.message.id:
            await self.retire(item, item.message.id, link, None)

    async def retire(self, item: Item, message_id: int, link: str, tap: Responder | None) -> None:
        """If this fails, the first click on the old message retires it."""
        attempt = Attempt(item, moved_panel(item, link))
        await self.transport.edit(attempt, message_id, tap, in_channel=item.message.reachable and not tap)
        self.transport.tokens.pop(message_id, None)
