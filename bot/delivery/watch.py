"""Watching the boards of live games: for a clock that runs low, and for a deletion.

Discord's relative times do not tick on a phone, and it does not tell a bot like ours of a deleted message.
"""

import asyncio
from collections.abc import Callable, Mapping
from dataclasses import dataclass

import discord

from bot.delivery.failures import DISCORD_ERRORS, Failure, bounded, classify
from bot.delivery.responder import Token
from bot.model.clock import MINUTE, SECOND, has_passed
from bot.model.item import Item, Key
from bot.model.match import Match
from bot.model.shards import ShardSet

# A deletion gains a player at most the time between two looks.
MIN_INTERVAL = 10 * SECOND
LOOKS_PER_CLOCK = 30
LONGEST_UNSEEN = MINUTE  # after which an edit has to tell, where no token can
LOW_CLOCKS = (60 * SECOND, 30 * SECOND, 10 * SECOND)
JUST_DRAWN = 3 * SECOND


@dataclass
class _Board:
    message_id: int
    channel_id: int
    guild_id: int | None
    started_at: int  # of the turn
    interval: int
    look_at: int
    checked_at: int
    seen_at: int | None = None
    can_edit: bool = False  # through the channel
    dead_token: Token | None = None  # Discord restricts a bot that keeps calling one
    ends_at: int = 0  # when the turn does
    low_at: int | None = None  # when its clock is next redrawn

    def plan_redraw(self, now: int) -> None:
        times = (self.ends_at - left for left in LOW_CLOCKS)
        self.low_at = next((time for time in times if time > now + JUST_DRAWN), None)


class BoardWatch:
    """It looks through the token of the last tap, which needs no permission and spares the global limit."""

    def __init__(
        self,
        client: discord.Client,
        now: Callable[[], int],
        tokens: Mapping[int, Token],
        look_by: Callable[[int], None],
    ) -> None:
        self._client, self._now, self._tokens, self._look_by = client, now, tokens, look_by
        self._boards: dict[Key, _Board] = {}

    def follow(self, item: Item) -> None:
        """Watch its board for as long as a live clock runs on it."""
        is_live = isinstance(item, Match) and item.is_running and item.clock.is_live
        if not (isinstance(item, Match) and is_live and item.clock.started_at and item.message.id):
            self._boards.pop(item.key, None)
            return
        board, clock = self._boards.get(item.key), item.clock
        if board is None or board.started_at != clock.started_at:
            interval = max(MIN_INTERVAL, clock.control.bank // LOOKS_PER_CLOCK)
            now = self._now()
            place = item.message.channel_id, item.message.guild_id
            board = _Board(0, *place, item.clock.started_at, interval, now + interval, now)
        board.message_id, board.can_edit = item.message.id, item.message.reachable
        self._boards[item.key] = board
        if item.deadline and item.deadline != board.ends_at:
            board.ends_at = item.deadline
            board.plan_redraw(self._now())
        self._look_by(min(board.look_at, board.low_at or board.look_at))

    def last_seen(self, key: Key) -> int | None:
        """Return when the board was last known to be there, in this turn."""
        return board.seen_at if (board := self._boards.get(key)) else None

    def note_shown(self, item: Item) -> None:
        self.follow(item)  # after a restart, this is the first that is heard of it
        if board := self._boards.get(item.key):
            board.seen_at = board.checked_at = self._now()

    @property
    def next_look(self) -> int | None:
        times = self.next_low_clock, *(board.look_at for board in self._boards.values())
        return min(filter(None, times), default=None)

    @property
    def next_low_clock(self) -> int | None:
        return min((board.low_at for board in self._boards.values() if board.low_at), default=None)

    def running_low(self, running: ShardSet) -> dict[Key, int]:
        """Return the boards whose clock is to be redrawn now, each with its channel.

        The clocks of a shard that is not `running` stand still, and are redrawn when it returns.
        """
        due = {key: board for key, board in self._boards.items() if has_passed(board.low_at, self._now())}
        for board in due.values():
            board.plan_redraw(self._now())
        return {key: board.channel_id for key, board in due.items() if running.covers(board.guild_id)}

    async def look(self, running: ShardSet) -> dict[Key, int]:
        """Look at the boards that are due, and return those that may be gone, each with its channel."""
        due = {key: board for key, board in self._boards.items() if board.look_at <= self._now()}
        for key, board in list(due.items()):
            board.look_at = self._now() + board.interval
            if not running.covers(board.guild_id):
                del due[key]
        gone = await asyncio.gather(*map(self._may_be_gone, due.values()))
        return {key: due[key].channel_id for key, is_gone in zip(due, gone, strict=True) if is_gone}

    async def _may_be_gone(self, board: _Board) -> bool:
        began, token = self._now(), self._tokens.get(board.message_id)
        try:
            async with bounded(self._client):
                if token and token is not board.dead_token and await token.fetch():
                    board.seen_at = board.checked_at = began
        except DISCORD_ERRORS as error:
            if classify(error) is not Failure.TRANSIENT:
                board.dead_token = token
            if classify(error) is Failure.MESSAGE_GONE:
                return True
        if is_overdue := board.can_edit and began >= board.checked_at + LONGEST_UNSEEN:
            board.checked_at = began
        return is_overdue
