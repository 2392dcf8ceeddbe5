"""What follows once a message is up to date: its record, a game's thread, and notices."""

from collections.abc import Callable
from dataclasses import dataclass

import discord

from bot.delivery.failures import (
    DISCORD_ERRORS,
    Failure,
    classify,
    is_worth_retrying,
)
from bot.delivery.notices import TurnNotices
from bot.delivery.posts import Posts
from bot.delivery.receipts import Receipts
from bot.delivery.setbacks import Setbacks
from bot.delivery.threads import open_thread
from bot.delivery.transport import Attempt
from bot.model.item import Item
from bot.model.match import Match
from bot.model.tournament import OrganiserWarning, Tournament
from bot.service import messages
from bot.service.context import Context
from bot.ui.panel import Panel


@dataclass
class Sequels:
    client: discord.Client
    context: Callable[[], Context]
    notices: TurnNotices
    receipts: Receipts
    posts: Posts
    setbacks: Setbacks

    async def finish(self, item: Item, *, visible: bool) -> None:
        """Record what is on screen, and then do what else the row asks for."""
        if isinstance(item, Tournament) and item.warning is OrganiserWarning.DUE:
            try:
                await self.notices.warn_organiser(item)
            except DISCORD_ERRORS as error:
                await self.setbacks.back_off(item, error, self.context() if visible else None)
                return
        if not isinstance(item, Match):
            if item.message.retry_at is not None or visible:
                await messages.delivered(self.context(), item, visible=visible)
        elif visible and item.only_needs_showing:
            self.receipts.add(item)
        elif item.message.wants_thread and item.is_running:
            thread_id = await open_thread(self.client, self.context(), item)
            if thread_id:  # it has the id of the message that it hangs from
                await self.posts.retire(item, thread_id, f"<#{thread_id}>", None)
            await messages.thread_settled(self.context(), item, thread_id)
        elif item.has_notice_work:
            await self._notify(item, visible=visible)
        elif item.message.retry_at is not None or (visible and item.message.is_behind):
            await messages.delivered(self.context(), item, visible=visible)

    async def _notify(self, match: Match, *, visible: bool) -> None:
        shown = self.context()  # a live clock starts now, however long the notice takes
        try:
            await self.notices.update(match)
        except DISCORD_ERRORS as error:
            is_gone = classify(error, sending=True) is Failure.CHANNEL_GONE
            if is_gone and not is_worth_retrying(error, match.message.retries):
                await self.setbacks.give_up(Attempt(match, Panel(), error=error), Failure.CHANNEL_GONE)
            else:
                await self.setbacks.back_off(match, error, shown if visible else None)
        else:
            await messages.delivered(shown, match, visible=visible)
