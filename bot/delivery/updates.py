"""One write of a message: choosing its step from its cause, and from what the stored row asks for."""

from collections.abc import Callable
from dataclasses import dataclass

import discord

from bot.delivery.causes import Cause, Update
from bot.delivery.edits import Edits
from bot.delivery.failures import (
    DISCORD_ERRORS,
)
from bot.delivery.posts import Posts
from bot.delivery.sequels import Sequels
from bot.delivery.setbacks import Setbacks
from bot.delivery.threads import prepare_thread
from bot.errors import PlayerError
from bot.model.item import Item, Key
from bot.model.match import Match
from bot.model.message import Phase
from bot.service import items, levels, messages
from bot.service.context import Context
from bot.storage.engines import DatabaseError


@dataclass
class Updates:
    client: discord.Client
    context: Callable[[], Context]
    edits: Edits
    posts: Posts
    sequels: Sequels
    setbacks: Setbacks

    def expects_quick_reply(self, item: Item) -> bool:
        return isinstance(item, Match) and levels.replies_quickly(self.context().settings, item)

    async def run(self, key: Key, latest: Item | None, update: Update) -> bool:
        """Return whether the responder's answer is a new message that shows the item."""
        item = latest or await items.latest(self.context(), *key)
        if item is None:
            return False
        try:
            return await self._run(item, update)
        except (PlayerError, DatabaseError, *DISCORD_ERRORS):
            raise
        except Exception:  # a fault of ours, which would otherwise recur without a pause
            await messages.failed(self.context(), item, visible=False)
            raise

    async def _run(self, item: Item, update: Update) -> bool:
        responder, message = update.responder, item.message
        if update.cause is Cause.COMMAND:
            return await self.posts.answer_command(item, update)
        if responder and (clicked := responder.request.clicked_id) and update.cause is Cause.TAP:
            if message.replaces(clicked, responder.request.origin.channel_id):
                await self.posts.retire(item, clicked, message.link, responder)
                return False
            if message.id != clicked:  # it was posted just before a crash
                item = await messages.adopted(self.context(), item, responder.request.origin, clicked)
            await self.edits.edit(item, update, responder)
            return False
        match item.message.phase(self.context().now):
            case Phase.AWAITING_ANSWER:
                pass
            case Phase.TO_POST if isinstance(item, Match) and item.awaits_thread:
                try:
                    await prepare_thread(self.client, self.context, item)
                except DISCORD_ERRORS as error:
                    await self.setbacks.back_off(item, error)
            case Phase.TO_POST:
                await self.posts.post_due(item, update)
            case Phase.MISSING if responder:
                await self.posts.post_anew(item, update)
            case Phase.MISSING:
                await self.sequels.finish(item, visible=False)
            case Phase.BEHIND | Phase.CURRENT:
                await self.edits.edit(item, update, None)
        return update.answered
