"""Guessing that chat has buried a board. The bot receives no messages from servers, so it cannot count them.

Each interaction tells the id of its channel's last message, and that is all there is to go by. It is kept in
memory only: after a restart, a board follows the chat a move or two later.
"""

from cachetools import LRUCache

from bot.model.clock import MINUTE
from bot.model.message import Address

SIGHTINGS = 3  # of different messages below a board, each of which may stand for many
LONG_PAUSE = 10 * MINUTE  # after which one sighting is enough
REMEMBERED = 5000  # channels, and messages of ours


class Chatter:
    def __init__(self) -> None:
        self._seen: LRUCache[int, list[int]] = LRUCache(REMEMBERED)
        self._harmless: LRUCache[int, None] = LRUCache(REMEMBERED)

    def note_last(self, channel_id: int, message_id: int) -> None:
        if message_id not in self._harmless and message_id not in (seen := self._seen.get(channel_id, [])):
            # An id may prove to be a board's, whose post has yet to be answered, so a few more are kept.
            self._seen[channel_id] = [*seen, message_id][-2 * SIGHTINGS :]

    def note_harmless(self, message_id: int) -> None:
        """Boards, notices and private answers are no chat, or two games would leapfrog each other."""
        self._harmless[message_id] = None

    def forget(self, channel_id: int) -> None:
        self._seen.pop(channel_id, None)

    def has_buried(self, board: Address, pause: int) -> bool:
        """`pause` is for how long its players have not been looking."""
        seen = self._seen.get(board.channel_id, ())
        below = sum(each > board.message_id and each not in self._harmless for each in seen)
        return below >= (1 if pause >= LONG_PAUSE else SIGHTINGS)
