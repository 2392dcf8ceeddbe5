"""Drawing the latest stored state of a match or a tournament."""

from collections.abc import Callable
from dataclasses import dataclass, field

from cachetools import LRUCache

from bot.delivery.transport import MAX_TOKENS
from bot.model.item import Item, Key
from bot.model.match import Match
from bot.model.tournament import Tournament
from bot.service import messages
from bot.service.context import Context
from bot.threads import in_thread
from bot.ui.items import match_panel
from bot.ui.panel import Panel
from bot.ui.tournaments import tournament_panel


@dataclass
class Drawing:
    context: Callable[[], Context]
    # The board that each mover has picked, with its revision. It is not stored, so going back costs nothing.
    picks: LRUCache[Key, tuple[int, int]] = field(default_factory=lambda: LRUCache(MAX_TOKENS))

    async def draw(self, item: Item) -> Panel:
        if isinstance(item, Tournament):
            names = await messages.names(self.context(), item.server_id, item.involved)
            return await in_thread(tournament_panel, item, names)
        assert isinstance(item, Match)
        revision, board = self.picks.get(item.key, (None, None))
        picked = board if revision == item.revision else None
        return await in_thread(match_panel, item, picked, self.context().now)
