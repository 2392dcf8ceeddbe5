"""What the steps of writing a message share."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

from cachetools import LRUCache

from bot.delivery.responder import Responder
from bot.delivery.sender import Sender
from bot.delivery.transport import MAX_TOKENS, Transport
from bot.delivery.watch import BoardWatch
from bot.discord_internals import posts_left
from bot.jobs import in_executor, in_thread
from bot.model.item import Item, Key
from bot.model.match import Match
from bot.model.tournament import Tournament
from bot.service import messages
from bot.service.context import Context
from bot.ui.items import match_panel
from bot.ui.panel import Panel
from bot.ui.tournaments import tournament_panel


class Receipts:
    """Which edits went through. A lost receipt costs one needless edit, so many are stored at once."""

    def __init__(self) -> None:
        self._versions: dict[Key, int] = {}

    def add(self, seen: Item) -> None:
        self._versions[seen.key] = seen.message.version

    def covers(self, item: Item) -> bool:
        return self._versions.get(item.key) == item.message.version

    async def flush(self, context: Context) -> None:
        if batch := dict(self._versions):
            await messages.all_shown(context, {key.id: version for key, version in batch.items()})
        for key, version in batch.items():
            if self._versions.get(key) == version:
                del self._versions[key]


# Drawing a board is mostly Python, so more threads would only pass the GIL around.
_BOARD_THREAD = ThreadPoolExecutor(1, thread_name_prefix="boards")

# discord.py holds back the answer to the last post that a limit allows, and a notice may need one too.
POSTS_IN_RESERVE = 2


@dataclass
class Delivery:
    sender: Sender
    context: Callable[[], Context]
    transport: Transport
    watch: BoardWatch
    receipts: Receipts = field(default_factory=Receipts)
    # The board that each mover has picked, with its revision. It is not stored, so going back costs nothing.
    picks: LRUCache[Key, tuple[int, int]] = field(default_factory=lambda: LRUCache(MAX_TOKENS))
    # Commands whose answer failed, and may have got through all the same.
    unanswered: LRUCache[Key, Responder] = field(default_factory=lambda: LRUCache(MAX_TOKENS))
    buried: set[Key] = field(default_factory=set)  # boards that are to move with their next write
    posting_in: set[int] = field(default_factory=set)  # channels in which a board is moving

    async def draw(self, item: Item) -> Panel:
        if isinstance(item, Tournament):
            names = await messages.names(self.context(), item.server_id, item.involved)
            return await in_thread(tournament_panel, item, names)
        assert isinstance(item, Match)
        revision, board = self.picks.get(item.key, (None, None))
        picked = board if revision == item.revision else None
        score = None if item.is_running else await messages.rated_score(self.context(), item)
        return await in_executor(_BOARD_THREAD, match_panel, item, picked, self.context().now, score)

    def has_post_to_spare(self, channel_id: int) -> bool:
        left = posts_left(self.sender.client, channel_id)
        return channel_id not in self.posting_in and (left is None or left > POSTS_IN_RESERVE)
