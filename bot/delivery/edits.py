"""Editing an item's message, and what to do instead if no edit works."""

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
from bot.delivery.sequels import Sequels

STALLS = 2  # retries after which an edit that hangs is taken for one that Discord will not allow

@dataclass
class Edits:
    ways: Ways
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
        if await self.ways.edit(attempt, message.id, tap, in_channel=message.reachable):
            self.watch.note_shown(item.key)
            await self.sequels.finish(item, visible=True)
            return
        refusal = attempt.failures.get(Way.CHANNEL_EDIT)
        stalled = isinstance(attempt.error, TimeoutError) and message.retries >= STALLS
        if attempt.met(Failure.PASSING) and refusal in (None, Failure.PASSING) and not stalled:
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



