"""What follows once a message is up to date: its record, a game's thread, and notices."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import timedelta
from enum import Enum, auto
import discord
from cachetools import LRUCache
from bot.delivery.failures import DISCORD_ERRORS, Failure, bounded, classify, is_lack_of_permission, is_worth_retrying
from bot.delivery.notices import TurnNotices
from bot.delivery.receipts import Receipts
from bot.delivery.responder import Responder
from bot.delivery.threads import open_thread, prepare_table
from bot.delivery.watch import BoardWatch
from bot.delivery.ways import MOST_TOKENS, Attempt, Way, Ways
from bot.errors import PlayerError
from bot.model.item import Item, Key
from bot.model.match import Match
from bot.model.message import Phase
from bot.model.tournament import OrganiserWarning, Tournament
from bot.service import items, levels, messages
from bot.service.context import Context, Origin
from bot.service.games import challenges
from bot.storage.engines import DatabaseError
from bot.threads import in_thread
from bot.ui.items import hidden_game_panel, match_panel, moved_panel
from bot.ui.panel import Panel
from bot.ui.tournaments import tournament_panel
from bot.delivery.causes import Cause, Update
from bot.delivery.sender import Sender
from bot.delivery.drawing import Drawing
from bot.delivery.setbacks import Setbacks
from bot.delivery.posts import Posts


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



