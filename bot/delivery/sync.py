"""Keeping the message of each match and tournament in step with what is stored."""

import asyncio
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from bot.delivery.parts import Delivery
from bot.delivery.responder import Cause, Responder, Update
from bot.delivery.sender import Sender
from bot.delivery.throttle import Throttle
from bot.delivery.transport import Transport
from bot.delivery.watch import BoardWatch
from bot.delivery.writer import Writer
from bot.jobs import cancel_all
from bot.metrics import Metrics
from bot.model.clock import SECOND
from bot.model.item import Item, Key
from bot.model.match import Match
from bot.model.message import Address, Priority
from bot.model.retries import FIRST_RETRY
from bot.model.shards import ShardSet
from bot.service import messages
from bot.service.context import Context

BATCH = 100  # messages that are taken from the database's backlog at a time
# For this long after a tap the player is probably still looking, so changes skip the throttle.
STILL_WATCHING = 30 * SECOND


class MessageSync:
    """Hands each request to the message's writer.

    `wake_by` asks the scheduler to call `catch_up`, and `watch_by` asks for a call of `watch`.
    """

    def __init__(
        self,
        sender: Sender,
        context: Callable[[], Context],
        now: Callable[[], int],
        metrics: Metrics,
        wake_by: Callable[[int | None], None],
        watch_by: Callable[[int | None], None],
    ) -> None:
        self._client, self._context, self._now, self._wake_by = sender.client, context, now, wake_by
        self._transport = Transport(sender, now, metrics)
        self._watch = BoardWatch(sender.client, now, self._transport.tokens, watch_by)
        self._delivery = Delivery(sender, context, self._transport, self._watch)
        self._chatter = sender.chatter
        self.receipts = self._delivery.receipts
        self._throttle = Throttle()
        self._writers: dict[Key, Writer] = {}
        self._has_backlog = False
        self._closed = False

    def count(self) -> int:
        return len(self._writers)

    def saved(self, item: Item) -> None:
        """Hear of a commit."""
        message = item.message
        self._wake_by(message.retry_at)
        self._watch.follow(item)
        if self._closed or not (message.retry_at or item.key in self._writers):
            return
        writer = self._writer(item.key)
        writer.saved(item)
        # No tap plays a channel's move, so its board follows the chat once a vote has closed.
        if isinstance(item, Match) and item.has_closed_a_vote:
            self.note_move(item, item.poll.vote_time if item.poll else 0)
        if message.has_news(now := self._now()):
            token = self._transport.tokens.get(message.id or 0)
            watched = token is not None and now < token.responder.request.now + STILL_WATCHING
            writer.make_due(Priority.TAP if watched else item.priority, message.channel_id)

    @contextmanager
    def holding(self, key: Key) -> Iterator[None]:
        """Keep a tapped message from being written while the tap is handled, except as its answer."""
        (writer := self._writer(key)).hold()
        try:
            yield
        finally:
            writer.release()

    async def answer_tap(self, key: Key, tap: Responder, *, forced: bool = False) -> None:
        """Answer a click on an item's own message with its latest state."""
        await self._writer(key).ask(Update(Cause.TAP, tap, forced))

    def note_move(self, match: Match, pause: int) -> None:
        """Let a buried board follow the chat with this move, which came after `pause`. Hold it meanwhile."""
        message = match.message
        if message.id and self._chatter.has_buried(Address(message.channel_id, message.id), pause):
            self._delivery.buried.add(match.key)

    def keep_token(self, message_id: int, tap: Responder) -> None:
        """Let a click on a notice serve to edit or remove that notice."""
        self._transport.keep_token(message_id, tap)

    async def pick(self, key: Key, tap: Responder, revision: int, board: int) -> None:
        self._delivery.picks[key] = revision, board
        await self.answer_tap(key, tap, forced=True)

    async def post(self, key: Key, responder: Responder) -> bool:
        """Show an item in a new message, as the answer, and remove the old. False if others cannot see it."""
        return await self._writer(key).ask(Update(Cause.COMMAND, responder))

    async def ensure_shown(self, key: Key, responder: Responder) -> bool:
        """Show a change that was made from elsewhere. True if that took a new message, as the answer."""
        return await self._writer(key).ask(Update(Cause.ELSEWHERE, responder))

    async def check(self, items: Iterable[Item], timeout: float) -> None:
        """Edit these messages, which finds out whether they and their channels are still there."""
        writers = []
        for item in items:
            if item.message.reachable and item.message.id:
                writers.append(writer := self._writer(item.key))
                writer.make_due(Priority.LIVE, item.message.channel_id, forced=True)
        await _finished(writers, timeout)

    async def watch_live_games(self, shards: ShardSet) -> None:
        """Take up the boards that were live before this process started."""
        for match in await messages.live(self._context(), shards):
            self._watch.follow(match)

    async def watch(self, running: ShardSet) -> int | None:
        """Redraw live clocks that run low, look for deleted boards, and return when to do so again."""
        self._redraw(self._watch.running_low(running))
        self._redraw(await self._watch.look(running))  # the edit makes sure
        return self._watch.next_look

    @property
    def next_low_clock(self) -> int | None:
        return self._watch.next_low_clock

    def _redraw(self, channels: dict[Key, int]) -> None:
        for key, channel_id in channels.items():
            if not self._closed:
                self._writer(key).make_due(Priority.LIVE, channel_id, forced=True)

    async def check_unlisted(self, items: Iterable[Item]) -> None:
        """Check those whose channel the gateway does not list: it may have gone while the bot was down."""
        unlisted = (each for each in items if not self._client.get_channel(each.message.channel_id))
        await self.check((each for each in unlisted if each.server_id), timeout=5)

    async def catch_up(self, shards: ShardSet) -> int | None:
        """Queue the most urgent of the messages that are overdue, and return when the next one will be."""
        await self.receipts.flush(context := self._context())
        overdue, next_retry = await messages.overdue(context, shards, BATCH)
        self._has_backlog = len(overdue) >= BATCH
        for key, priority, channel_id in overdue:
            if key not in self._writers and not self._closed:
                self._writer(key).make_due(priority, channel_id)
        return next_retry

    async def close(self, timeout: float) -> None:
        """Take no more work, and cancel what is unfinished after `timeout` seconds."""
        self._closed = True
        await _finished(self._writers.values(), timeout)
        await cancel_all(*(writer.task for writer in self._writers.values()))

    def _writer(self, key: Key) -> Writer:
        if key not in self._writers:
            self._writers[key] = Writer(key, self._delivery, self._throttle, self._on_idle)
        return self._writers[key]

    def _on_idle(self, key: Key) -> None:
        del self._writers[key]
        # The row may still be due, if a receipt waits or the write failed without a record.
        needs_more = self._has_backlog and len(self._writers) < BATCH // 4
        self._has_backlog &= not needs_more
        self._wake_by(self._now() + (0 if needs_more else FIRST_RETRY))


async def _finished(writers: Iterable[Writer], timeout: float | None) -> None:
    if tasks := [writer.task for writer in writers if writer.task]:
        await asyncio.wait(tasks, timeout=timeout)
