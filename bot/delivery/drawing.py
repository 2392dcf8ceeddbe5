"""Drawing the latest stored state of a match or a tournament."""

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


@dataclass
class Drawing:
    context: Callable[[], Context]
    # The board that each mover has picked, with its revision. It is not stored, so going back costs nothing.
    picks: LRUCache[Key, tuple[int, int]] = field(default_factory=lambda: LRUCache(MOST_TOKENS))

    async def draw(self, item: Item) -> Panel:
        if isinstance(item, Tournament):
            names = await messages.names(self.context(), item.server_id, item.involved)
            return await in_thread(tournament_panel, item, names)
        assert isinstance(item, Match)
        revision, board = self.picks.get(item.key, (None, None))
        picked = board if revision == item.revision else None
        return await in_thread(match_panel, item, picked, self.context().now)



