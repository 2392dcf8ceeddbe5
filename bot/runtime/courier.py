"""The one writer of each game's and tournament's message. It sends the latest stored state."""

from __future__ import annotations

import asyncio
import logging
from contextlib import suppress
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

import discord

from bot.model.displayed import Displayed
from bot.model.match import Kind, Match, Status
from bot.model.people import Notices
from bot.runtime.failures import DISCORD_ERRORS, Failure, classify
from bot.runtime.pace import LONGEST_CALL, Pace
from bot.runtime.pinger import Pinger
from bot.runtime.receipts import Receipts
from bot.runtime.reply import Reply
from bot.runtime.tasks import Jobs
from bot.runtime.tokens import Token, Tokens
from bot.service import displays
from bot.service.context import Place
from bot.service.displays import Key
from bot.ui.displayed import panel_for, signpost, thread_name
from bot.ui.panel import Panel

if TYPE_CHECKING:
    from bot.client import Bot

log = logging.getLogger(__name__)

STALLS = 2  # retries after which an edit that hangs is taken for one that Discord will not allow
_THREAD_EXISTS = 160004


class Courier:
    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._tokens = Tokens()
        self._pace = Pace()
        self._pinger = Pinger(bot, self._tokens, self._pace)
        self._locks: WeakValueDictionary[Key, asyncio.Lock] = WeakValueDictionary()
        self._forced: set[Key] = set()
        self._picks: dict[Key, tuple[int, int]] = {}  # revision and board
        self._clicked: dict[Key, set[int]] = {}
        self._just_saved: dict[Key, Displayed] = {}
        self.jobs = Jobs(self._deliver)
        self.receipts = Receipts()

    def saved(self, item: Displayed) -> None:
        """Hear of a commit. Starting from what was saved spares each move a query."""
        key = Key.of(item)
        if item.retry_at is None:
            self._just_saved.pop(key, None)
        else:
            self._just_saved[key] = item
            self.jobs.request(key)

    def keep_token(self, reply: Reply) -> None:
        assert reply.request.clicked_id
        self._tokens.keep(reply.request.clicked_id, Token(reply, reply.edit_clicked))

    def pick(self, key: Key, revision: int, board: int) -> None:
        self._picks[key] = revision, board
        self._forced.add(key)
        self.jobs.request(key)

    def repair(self, key: Key, reply: Reply, *, stale: bool) -> None:
        """After a click: redraw the message if it is behind, or retire it if it has been left."""
        if stale and reply.request.clicked_id:
            self._clicked.setdefault(key, set()).add(reply.request.clicked_id)
        if stale or key not in self._just_saved:
            self.jobs.request(key)

    async def post(self, key: Key, reply: Reply) -> bool:
        """Show it in a new message, as the answer, and retire the old. False if others cannot see it."""
        async with self._lock(key):
            item = await displays.latest(self._bot.context(), *key)
            assert item
            is_challenge = isinstance(item, Match) and item.status is Status.INVITED
            sent = await reply.public(await self._panel(item), ping=is_challenge and item.shown == 0)
            if not sent.public and isinstance(item, Match) and item.kind is Kind.PEOPLE:
                _ = reply.speaker
                explanation = _(
                    "Only you can see my messages here, because this server limits outside apps. "
                    "Play your friend in a DM, or use `/play` for the AI or for both sides on one device."
                )
                await sent.edit(Panel().text(explanation))
                return False
            self._tokens.keep(sent.message_id, Token(reply, sent.edit))
            await self._moved(item, reply.request.place, sent.message_id)
            return True

    async def ensure_shown(self, key: Key, reply: Reply) -> bool:
        """After a change made from elsewhere: post it as the answer if its message cannot follow."""
        while True:
            await self.jobs.finished(key)
            item = await displays.latest(self._bot.context(), *key)
            if key not in self.jobs:  # or the AI has answered meanwhile, and that edit is undecided
                break
        if item is None or item.shown == item.look or item.retry_at is not None:
            return False
        await self.post(key, reply)
        return True

    async def check_channels(self, matches: list[Match]) -> None:
        """Try those games' channels that the gateway does not list: one may have gone while we were down."""
        for match in matches:
            if match.server_id and match.reachable and not self._bot.get_channel(match.channel_id):
                self._forced.add(key := Key.of(match))
                self.jobs.request(key)
                await self.jobs.finished(key)

    def _lock(self, key: Key) -> asyncio.Lock:
        return self._locks.setdefault(key, asyncio.Lock())

    async def _panel(self, item: Displayed) -> Panel:
        key = Key.of(item)
        revision, board = self._picks.get(key, (None, None))
        if not (isinstance(item, Match) and item.revision == revision):
            self._picks.pop(key, None)
            board = None
        names = {} if isinstance(item, Match) else await displays.names(self._bot.context(), item)
        return await asyncio.to_thread(panel_for, item, names, board, self._bot.now())

    async def _deliver(self, key: Key) -> None:
        async with self._lock(key):
            forced, clicked = key in self._forced, self._clicked.pop(key, set())
            self._forced.discard(key)
            item = self._just_saved.pop(key, None) or await displays.latest(self._bot.context(), *key)
            if item is None:
                return
            for message_id in clicked:
                if displays.is_left(item, message_id):
                    await self._retire(item, message_id, item.link, reachable=False)
            try:
                await self._bring_up_to_date(item, forced=forced or item.message_id in clicked)
            except DISCORD_ERRORS as error:
                await self._failed(item, error)

    async def _bring_up_to_date(self, item: Displayed, *, forced: bool) -> None:
        if item.post_at is not None:
            if item.post_at <= self._bot.now():
                await self._post_unasked(item)
            return
        visible = isinstance(item, Match) and self.receipts.covers(item)
        if item.message_id and (forced or (item.shown < item.look and not visible)):
            visible = await self._edit(item, item.message_id, await self._panel(item), item.reachable)
        context = self._bot.context()  # a live clock starts now, whatever else is to do
        if isinstance(item, Match):
            if item.wants_thread and item.status is Status.RUNNING:
                await displays.thread_settled(context, item, await self._open_thread(item))
                return
            await self._pinger.update(item)
        if visible and isinstance(item, Match) and item.only_needs_showing:
            self.receipts.add(item)
        elif item.retry_at is not None or (visible and item.shown < item.look):
            await displays.delivered(context, item, visible=visible)

    async def _edit(self, item: Displayed, message_id: int, panel: Panel, reachable: bool) -> bool:
        if token := self._tokens.get(message_id, self._bot.now()):
            try:
                async with asyncio.timeout(LONGEST_CALL):
                    if await token.edit(panel):
                        return True
            except discord.HTTPException as error:
                if classify(error) in (Failure.PASSING, Failure.MESSAGE_FROZEN, Failure.OUR_FAULT):
                    raise
            self._tokens.drop(message_id)
        if reachable:
            message = self._bot.get_partial_messageable(item.channel_id).get_partial_message(message_id)
            async with self._pace.write():
                await message.edit(**panel.arguments(self._bot.command_ids, edit=True))
        return reachable

    async def _post_unasked(self, item: Displayed) -> None:
        if not item.reachable:
            await displays.channel_refused(self._bot.context(), item)
            return
        panel = await self._panel(item)
        is_new = isinstance(item, Match) and item.message_id is None and item.status is not Status.FINISHED
        panel.addressees = [
            user_id
            for user_id in panel.addressees
            if is_new and await displays.notices(self._bot.context(), user_id) is not Notices.OFF
        ]
        async with self._pace.write():
            message = await self._bot.get_partial_messageable(item.channel_id).send(
                # If an earlier try got through after all, Discord returns that message.
                nonce=f"{type(item).__name__[0]}{item.id}-{item.post_at}",
                **panel.arguments(self._bot.command_ids, ping=True),
            )
        await self._moved(item, Place(channel_id=item.channel_id), message.id)

    async def _moved(self, item: Displayed, place: Place, message_id: int) -> None:
        link = await displays.posted(self._bot.context(), item, place, message_id)
        if item.message_id:
            await self._retire(item, item.message_id, link, reachable=item.reachable)

    async def _retire(self, item: Displayed, message_id: int, link: str, *, reachable: bool) -> None:
        # If this fails, the first click on the old message retires it.
        with suppress(*DISCORD_ERRORS):
            await self._edit(item, message_id, signpost(item, link), reachable)
        self._tokens.drop(message_id)

    async def _open_thread(self, item: Match) -> int | None:
        if not (item.message_id and item.reachable):
            return None
        name = thread_name(item, await displays.names(self._bot.context(), item))
        try:
            async with self._pace.write():
                await self._bot.http.start_thread_with_message(
                    item.channel_id, item.message_id, name=name, auto_archive_duration=10080
                )
        except DISCORD_ERRORS as error:
            if getattr(error, "code", None) != _THREAD_EXISTS:
                log.warning("Could not open a thread for game %d: %s", item.id, error)
                return None
        # A thread has the id of the message that it hangs from.
        await self._retire(item, item.message_id, f"<#{item.message_id}>", reachable=True)
        return item.message_id

    async def _failed(self, item: Displayed, error: Exception) -> None:
        failure, context = classify(error), self._bot.context()
        stalled = isinstance(error, discord.RateLimited) or (
            isinstance(error, TimeoutError) and item.retries >= STALLS
        )
        if stalled and item.post_at is None and item.reachable and item.shown < item.look:
            failure = Failure.MESSAGE_FROZEN
        level = logging.ERROR if failure is Failure.OUR_FAULT else logging.WARNING
        self._bot.monitor.failed_edits.labels(failure.name.lower()).inc()
        log.log(level, "Could not show %s %d: %r", type(item).__name__.lower(), item.id, error)
        if failure is Failure.PASSING:
            return
        self._tokens.drop(item.message_id or 0)  # or the next try would fail in the same way
        if failure is Failure.MESSAGE_GONE:
            await displays.message_gone(context, item)
        elif failure is Failure.MESSAGE_FROZEN and item.post_at is None:
            await displays.needs_new_message(context, item)
        else:
            await displays.channel_refused(context, item, gone=failure is Failure.CHANNEL_GONE)
