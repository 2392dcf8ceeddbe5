"""The one writer of each game's and tournament's message. It sends the latest stored state."""

import asyncio
import logging
from collections.abc import Callable, Mapping
from contextlib import suppress
from weakref import WeakValueDictionary

import discord
from cachetools import TLRUCache

from bot.delivery.failures import DISCORD_ERRORS, Failure, classify
from bot.delivery.notices import TurnNotices
from bot.delivery.receipts import Receipts
from bot.delivery.throttle import LONGEST_CALL, Throttle
from bot.delivery.tokens import MOST_TOKENS, Responder, Token
from bot.jobs import Jobs
from bot.metrics import Metrics
from bot.model.item import Item, Key
from bot.model.match import Kind, Match, Status
from bot.model.people import Notices
from bot.model.tournament import Tournament
from bot.service import items, messages
from bot.service.context import Context, Origin
from bot.service.games import challenges
from bot.ui.items import match_panel, moved_panel, thread_name
from bot.ui.panel import Panel
from bot.ui.tournaments import tournament_panel

log = logging.getLogger(__name__)

STALLS = 2  # retries after which an edit that hangs is taken for one that Discord will not allow
_THREAD_EXISTS = 160004


class MessageSync:
    def __init__(
        self,
        client: discord.Client,
        context: Callable[[], Context],
        command_ids: Mapping[str, int],
        metrics: Metrics,
    ) -> None:
        self._client, self._context, self._command_ids, self._metrics = client, context, command_ids, metrics
        self._tokens: TLRUCache[int, Token, int] = TLRUCache(
            MOST_TOKENS, lambda _id, token, _now: token.expires_at, lambda: context().now
        )
        self._throttle = Throttle()
        self._notices = TurnNotices(client, context, command_ids, self._tokens, self._throttle)
        self._locks: WeakValueDictionary[Key, asyncio.Lock] = WeakValueDictionary()
        self._forced: set[Key] = set()
        self._picks: dict[Key, tuple[int, int]] = {}  # revision and board
        self._clicked: dict[Key, set[int]] = {}
        self._just_saved: dict[Key, Item] = {}
        self.jobs = Jobs(self._deliver)
        self.receipts = Receipts()

    def saved(self, item: Item) -> None:
        """Hear of a commit. Starting from what was saved spares each move a query."""
        key = item.key
        if item.message.retry_at is None:
            self._just_saved.pop(key, None)
        else:
            self._just_saved[key] = item
            self.jobs.request(key)

    def keep_token(self, reply: Responder) -> None:
        assert reply.request.clicked_id
        self._tokens[reply.request.clicked_id] = Token(reply, reply.edit_clicked)

    def pick(self, key: Key, revision: int, board: int) -> None:
        self._picks[key] = revision, board
        self._forced.add(key)
        self.jobs.request(key)

    def repair(self, key: Key, stale: int | None) -> None:
        """After a click, redraw the message if it is behind. `stale` is an outdated clicked message."""
        if stale:
            self._clicked.setdefault(key, set()).add(stale)
        if stale or key not in self._just_saved:
            self.jobs.request(key)

    async def post(self, key: Key, reply: Responder) -> bool:
        """Show it in a new message, as the answer, and retire the old. False if others cannot see it."""
        async with self._lock(key):
            item = await items.latest(self._context(), *key)
            assert item
            is_challenge = isinstance(item, Match) and item.status is Status.INVITED
            sent = await reply.public(
                await self._panel(item), ping=is_challenge and item.message.was_never_shown
            )
            if not sent.public and isinstance(item, Match) and item.kind is Kind.PEOPLE:
                _ = reply.speaker
                explanation = _(
                    "Only you can see my messages here, because this server limits outside apps. "
                    "Play your friend in a DM, or use `/play` for the AI or for both sides on one device."
                )
                await sent.edit(Panel().text(explanation))
                if is_challenge:
                    await challenges.abandon(self._context(), item)
                return False
            self._tokens[sent.message_id] = Token(reply, sent.edit)
            await self._moved(item, reply.request.origin, sent.message_id)
            return True

    async def ensure_shown(self, key: Key, reply: Responder) -> bool:
        """After a change made from elsewhere: post it as the answer if its message cannot follow."""
        while True:
            await self.jobs.finished(key)
            item = await items.latest(self._context(), *key)
            if key not in self.jobs:  # or the AI has answered meanwhile, and that edit is undecided
                break
        if item is None or not item.message.is_behind or item.message.retry_at is not None:
            return False
        await self.post(key, reply)
        return True

    async def check_channels(self, matches: list[Match]) -> None:
        """Try those games' channels that the gateway does not list: one may have gone while we were down."""
        for match in matches:
            if (
                match.server_id
                and match.message.reachable
                and not self._client.get_channel(match.message.channel_id)
            ):
                self._forced.add(key := match.key)
                self.jobs.request(key)
                await self.jobs.finished(key)

    def _lock(self, key: Key) -> asyncio.Lock:
        return self._locks.setdefault(key, asyncio.Lock())

    async def _panel(self, item: Item) -> Panel:
        if isinstance(item, Tournament):
            names = await messages.names(self._context(), item.server_id, item.people)
            return await asyncio.to_thread(tournament_panel, item, names)
        assert isinstance(item, Match)
        revision, board = self._picks.get(item.key, (None, None))
        if item.revision != revision:
            self._picks.pop(item.key, None)
            board = None
        return await asyncio.to_thread(match_panel, item, board, self._context().now)

    async def _deliver(self, key: Key) -> None:
        async with self._lock(key):
            forced, clicked = key in self._forced, self._clicked.pop(key, set())
            self._forced.discard(key)
            item = self._just_saved.pop(key, None) or await items.latest(self._context(), *key)
            if item is None:
                return
            for message_id in clicked:
                if item.message.replaces(message_id):
                    await self._retire(item, message_id, item.message.link, reachable=False)
            try:
                await self._bring_up_to_date(item, forced=forced or item.message.id in clicked)
            except DISCORD_ERRORS as error:
                await self._failed(item, error)

    async def _bring_up_to_date(self, item: Item, *, forced: bool) -> None:
        if item.message.post_at is not None:
            if item.message.post_at <= self._context().now:
                await self._post_unasked(item)
            return
        visible = isinstance(item, Match) and self.receipts.covers(item)
        if item.message.id and (forced or (item.message.is_behind and not visible)):
            visible = await self._edit(item, item.message.id, await self._panel(item), item.message.reachable)
        context = self._context()  # a live clock starts now, whatever else is to do
        if isinstance(item, Match):
            if item.message.wants_thread and item.is_running:
                await messages.thread_settled(context, item, await self._open_thread(item))
                return
            await self._notices.update(item)
        if (
            visible
            and isinstance(item, Match)
            and not (item.clock.is_live or item.notice.due or item.notice.sent)
        ):
            self.receipts.add(item)
        elif item.message.retry_at is not None or (visible and item.message.is_behind):
            await messages.delivered(context, item, visible=visible)

    async def _edit(self, item: Item, message_id: int, panel: Panel, reachable: bool) -> bool:
        if token := self._tokens.get(message_id):
            try:
                async with asyncio.timeout(LONGEST_CALL):
                    if await token.edit(panel):
                        return True
            except discord.HTTPException as error:
                if classify(error) in (Failure.PASSING, Failure.MESSAGE_FROZEN, Failure.OUR_FAULT):
                    raise
            self._tokens.pop(message_id, None)
        if reachable:
            message = self._client.get_partial_messageable(item.message.channel_id).get_partial_message(
                message_id
            )
            async with self._throttle.slot():
                await message.edit(**panel.arguments(self._command_ids, edit=True))
        return reachable

    async def _post_unasked(self, item: Item) -> None:
        if not item.message.reachable:
            await messages.channel_refused(self._context(), item)
            return
        panel = await self._panel(item)
        is_new = isinstance(item, Match) and item.message.id is None and item.status is not Status.FINISHED
        panel.addressees = [
            user_id
            for user_id in panel.addressees
            if is_new and await messages.chosen_notices(self._context(), user_id) is not Notices.OFF
        ]
        async with self._throttle.slot():
            message = await self._client.get_partial_messageable(item.message.channel_id).send(
                # If an earlier try got through after all, Discord returns that message.
                nonce=f"{type(item).__name__[0]}{item.id}-{item.message.post_at}",
                **panel.arguments(self._command_ids, ping=True),
            )
        await self._moved(item, Origin(channel_id=item.message.channel_id), message.id)

    async def _moved(self, item: Item, origin: Origin, message_id: int) -> None:
        link = await messages.posted(self._context(), item, origin, message_id)
        if item.message.id:
            await self._retire(item, item.message.id, link, reachable=item.message.reachable)

    async def _retire(self, item: Item, message_id: int, link: str, *, reachable: bool) -> None:
        # If this fails, the first click on the old message retires it.
        with suppress(*DISCORD_ERRORS):
            await self._edit(item, message_id, moved_panel(item, link), reachable)
        self._tokens.pop(message_id, None)

    async def _open_thread(self, item: Match) -> int | None:
        if not (item.message.id and item.message.reachable):
            return None
        name = thread_name(item, await messages.names(self._context(), item.server_id, item.people))
        try:
            async with self._throttle.slot():
                await self._client.http.start_thread_with_message(
                    item.message.channel_id, item.message.id, name=name, auto_archive_duration=10080
                )
        except DISCORD_ERRORS as error:
            if getattr(error, "code", None) != _THREAD_EXISTS:
                log.warning("Could not open a thread for game %d: %s", item.id, error)
                return None
        # A thread has the id of the message that it hangs from.
        await self._retire(item, item.message.id, f"<#{item.message.id}>", reachable=True)
        return item.message.id

    async def _failed(self, item: Item, error: Exception) -> None:
        failure, context = classify(error), self._context()
        stalled = isinstance(error, discord.RateLimited) or (
            isinstance(error, TimeoutError) and item.message.retries >= STALLS
        )
        if stalled and item.message.post_at is None and item.message.reachable and item.message.is_behind:
            failure = Failure.MESSAGE_FROZEN
        level = logging.ERROR if failure is Failure.OUR_FAULT else logging.WARNING
        self._metrics.failed_edits.labels(failure.name.lower()).inc()
        log.log(level, "Could not show %s %d: %r", type(item).__name__.lower(), item.id, error)
        if failure is Failure.PASSING:
            return
        self._tokens.pop(item.message.id or 0, None)  # or the next try would fail in the same way
        if failure is Failure.MESSAGE_GONE:
            await messages.deleted(context, item)
        elif failure is Failure.MESSAGE_FROZEN and item.message.post_at is None:
            await messages.needs_new_message(context, item)
        else:
            await messages.channel_refused(context, item, gone=failure is Failure.CHANNEL_GONE)
