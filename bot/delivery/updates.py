"""One write: drawing the latest stored state, showing it, and recording how that went."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import timedelta
from enum import Enum, auto

import discord
from cachetools import LRUCache

from bot.delivery.failures import (
    DISCORD_ERRORS,
    Failure,
    bounded,
    classify,
    is_lack_of_permission,
    is_worth_retrying,
)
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

log = logging.getLogger(__name__)

STALLS = 2  # retries after which an edit that hangs is taken for one that Discord will not allow


class Cause(Enum):
    TAP = auto()  # a click on the message, whose answer is the edit
    COMMAND = auto()  # the interaction's answer is to be a new message
    ELSEWHERE = auto()  # an interaction changed it, and its answer is a new message only if no edit works
    DUE = auto()  # nobody waits


@dataclass
class Update:
    cause: Cause
    responder: Responder | None = None
    forced: bool = False  # the message is edited even if it is up to date
    answered: bool = False  # the responder has sent a new message


@dataclass
class Updates:
    client: discord.Client
    context: Callable[[], Context]
    ways: Ways
    notices: TurnNotices
    receipts: Receipts
    watch: BoardWatch
    # The board that each mover has picked, with its revision. It is not stored, so going back costs nothing.
    picks: LRUCache[Key, tuple[int, int]] = field(default_factory=lambda: LRUCache(MOST_TOKENS))

    # Commands whose answer failed, and may have got through all the same.
    doubtful: LRUCache[Key, Responder] = field(default_factory=lambda: LRUCache(MOST_TOKENS))

    def expects_quick_reply(self, item: Item) -> bool:
        return isinstance(item, Match) and levels.replies_quickly(self.context().settings, item)

    async def run(self, key: Key, latest: Item | None, update: Update) -> bool:
        """Return whether the responder's answer is a new message that shows the item."""
        item = latest or await items.latest(self.context(), *key)
        if item is None:
            return False
        try:
            return await self._run(item, update)
        except (PlayerError, DatabaseError, *DISCORD_ERRORS):
            raise
        except Exception:  # a fault of ours, which would otherwise recur without a pause
            await messages.failed(self.context(), item, visible=False)
            raise

    async def _run(self, item: Item, update: Update) -> bool:
        responder, message = update.responder, item.message
        if update.cause is Cause.COMMAND:
            return await self._answer_command(item, update)
        if responder and (clicked := responder.request.clicked_id) and update.cause is Cause.TAP:
            if message.replaces(clicked, responder.request.origin.channel_id):
                await self._retire(item, clicked, message.link, responder)
                return False
            if message.id != clicked:  # it was posted just before a crash
                item = await messages.adopted(self.context(), item, responder.request.origin, clicked)
            await self._edit(item, update, responder)
            return False
        match item.message.phase(self.context().now):
            case Phase.AWAITING_ANSWER:
                pass
            case Phase.TO_POST if isinstance(item, Match) and item.awaits_table:
                try:
                    await prepare_table(self.client, self.context, item)
                except DISCORD_ERRORS as error:
                    await self._back_off(item, error)
            case Phase.TO_POST if item.key in self.doubtful:
                await self._post_unless_answered(item, update)
            case Phase.TO_POST if self._awaits_permission(item) and not responder:
                await messages.refused(self.context(), item, hidden=message.stranded)
            case Phase.TO_POST:
                await self._post(Attempt(item, await self._draw(item)), update)
            case Phase.MISSING if responder:
                await self._post(Attempt(item, await self._draw(item)), update)
            case Phase.MISSING:
                await self._finish(item, visible=False)
            case Phase.BEHIND | Phase.CURRENT:
                await self._edit(item, update, None)
        return update.answered

    def _awaits_permission(self, item: Item) -> bool:
        return item.needs_board and item.message.retries > 0 and self.ways.is_known_to_refuse(item)

    async def _draw(self, item: Item) -> Panel:
        if isinstance(item, Tournament):
            names = await messages.names(self.context(), item.server_id, item.involved)
            return await in_thread(tournament_panel, item, names)
        assert isinstance(item, Match)
        revision, board = self.picks.get(item.key, (None, None))
        picked = board if revision == item.revision else None
        return await in_thread(match_panel, item, picked, self.context().now)

    async def _edit(self, item: Item, update: Update, tap: Responder | None) -> None:
        message, received = item.message, self.receipts.covers(item)
        assert message.id
        if not update.forced and (received or not message.is_behind):
            await self._finish(item, visible=received)
            return
        attempt = Attempt(item, await self._draw(item))
        if await self.ways.edit(attempt, message.id, tap, in_channel=message.reachable):
            self.watch.note_shown(item.key)
            await self._finish(item, visible=True)
            return
        refusal = attempt.failures.get(Way.CHANNEL_EDIT)
        stalled = isinstance(attempt.error, TimeoutError) and message.retries >= STALLS
        if attempt.met(Failure.PASSING) and refusal in (None, Failure.PASSING) and not stalled:
            await self._back_off(item, attempt.error)
        elif update.responder and not message.edit_only:
            await self._post(attempt, update)
        elif refusal in (Failure.MESSAGE_GONE, Failure.CHANNEL_REFUSED, Failure.CHANNEL_GONE):
            await self._give_up(attempt, refusal)
        elif message.edit_only:
            await self._finish(item, visible=False)
        elif stalled or attempt.skipped or attempt.met(Failure.OUR_FAULT, Failure.MESSAGE_FROZEN):
            await self._post(attempt, update)
        else:  # the bot cannot write there, so the message waits for the next tap
            await self._finish(item, visible=False)

    async def _answer_command(self, item: Item, update: Update) -> bool:
        responder = update.responder
        assert responder
        public = items.is_shown_publicly(responder.request, item)
        attempt = Attempt(item, await self._draw(item))
        sent = await self.ways.answer(attempt, responder, public=public, ping=item.message.was_never_shown)
        if sent is None:
            may_post = (
                public
                and item.message.reachable
                and item.message.channel_id == responder.request.origin.channel_id
            )
            ping = item.message.was_never_shown
            if (
                may_post
                and attempt.met(Failure.OUR_FAULT)
                and (posted := await self.ways.post(attempt, ping=ping))
            ):
                await self._moved(item, responder.request.origin, posted.id, asked=True)
                await responder.send(Panel().text(posted.jump_url), public=False)
                return True
            assert attempt.error
            if item.message.post_at is not None:
                self.doubtful[item.key] = responder
            raise attempt.error  # the bot posts a new item by itself, once its answer is overdue
        update.answered = True
        if item.is_shared and not sent.public:
            await sent.edit(hidden_game_panel(responder.speaker))
            await challenges.abandon(self.context(), item)
            return False
        await self._moved(item, responder.request.origin, sent.message_id, asked=True)
        return True

    async def _post_unless_answered(self, item: Item, update: Update) -> None:
        responder = self.doubtful[item.key]
        try:
            async with bounded(self.client):
                sent = await responder.answer_that_arrived()
        except DISCORD_ERRORS as error:
            await self._back_off(item, error)
            return
        self.doubtful.pop(item.key, None)
        if sent and item.message.was_never_shown and (sent.public or not item.is_shared):
            await self._moved(item, responder.request.origin, sent.message_id, asked=True, outdated=True)
        else:
            await self._post(Attempt(item, await self._draw(item)), update)

    async def _post(self, attempt: Attempt, update: Update) -> None:
        """Show it in a new message: through a token if there is one, or else through the channel."""
        item, message = attempt.item, attempt.item.message
        ping, responder = message.was_never_shown, update.responder
        if message.post_at is not None:
            # Its place may be a new thread, so a token serves only if the channel has failed.
            responder = responder if message.retries or not message.reachable else None
        elif token := self.ways.tokens.get(message.id or 0):
            responder = responder or token.responder
        if responder and (sent := await self.ways.answer(attempt, responder, public=True, ping=ping)):
            update.answered = responder is update.responder
            if sent.public or not item.is_shared:
                await self._moved(item, responder.request.origin, sent.message_id, asked=True)
                return
        began = discord.utils.utcnow()
        if message.reachable and (posted := await self.ways.post(attempt, ping=ping)):
            # Discord answers a repeated nonce with the message of the earlier try, as it was then.
            outdated = posted.created_at < began - timedelta(seconds=1)
            await self._moved(
                item, Origin(channel_id=message.channel_id), posted.id, asked=False, outdated=outdated
            )
            return
        failure = attempt.failures.get(Way.CHANNEL_POST) or attempt.failures.get(Way.ANSWER)
        if failure is Failure.PASSING:
            await self._back_off(item, attempt.error)
        else:
            await self._give_up(attempt, failure or Failure.CHANNEL_REFUSED)

    async def _moved(
        self, item: Item, origin: Origin, message_id: int, *, asked: bool, outdated: bool = False
    ) -> None:
        link = await messages.posted(self.context(), item, origin, message_id, asked=asked, outdated=outdated)
        if item.message.id:
            await self._retire(item, item.message.id, link, None)

    async def _retire(self, item: Item, message_id: int, link: str, tap: Responder | None) -> None:
        """If this fails, the first click on the old message retires it."""
        attempt = Attempt(item, moved_panel(item, link))
        await self.ways.edit(attempt, message_id, tap, in_channel=item.message.reachable and not tap)
        self.ways.tokens.pop(message_id, None)

    async def _finish(self, item: Item, *, visible: bool) -> None:
        """Record what is on screen, and then do what else the row asks for."""
        if isinstance(item, Tournament) and item.warning is OrganiserWarning.DUE:
            try:
                await self.notices.warn_organiser(item)
            except DISCORD_ERRORS as error:
                await self._back_off(item, error, self.context() if visible else None)
                return
        if not isinstance(item, Match):
            if item.message.retry_at is not None or visible:
                await messages.delivered(self.context(), item, visible=visible)
        elif visible and item.only_needs_showing:
            self.receipts.add(item)
        elif item.message.wants_thread and item.is_running:
            thread_id = await open_thread(self.client, self.context(), item)
            if thread_id:  # it has the id of the message that it hangs from
                await self._retire(item, thread_id, f"<#{thread_id}>", None)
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
                await self._give_up(Attempt(match, Panel(), error=error), Failure.CHANNEL_GONE)
            else:
                await self._back_off(match, error, shown if visible else None)
        else:
            await messages.delivered(shown, match, visible=visible)

    async def _back_off(self, item: Item, error: Exception | None, shown: Context | None = None) -> None:
        log.warning("Discord did not take a write for %s, which stays due: %r", item.key, error)
        await messages.failed(shown or self.context(), item, visible=shown is not None)

    async def _give_up(self, attempt: Attempt, failure: Failure) -> None:
        item, last_seen = attempt.item, self.watch.last_seen(attempt.item.key)
        level = logging.ERROR if failure is Failure.OUR_FAULT else logging.WARNING
        log.log(level, "Could not show %s: %r", item.key, attempt.error)
        self.ways.tokens.pop(item.message.id or 0, None)  # or the next write would fail the same way
        gone = failure in (Failure.CHANNEL_GONE, Failure.OUR_FAULT)
        if failure is Failure.MESSAGE_GONE:
            await messages.deleted(self.context(), item, last_seen)
        elif attempt.error and _is_tried_again(item, attempt.error):
            await messages.refused(self.context(), item, hidden=gone)
        else:
            await messages.channel_refused(self.context(), item, last_seen, gone=gone)


def _is_tried_again(item: Item, refusal: Exception) -> bool:
    """A game that cannot go on without a board is tried for as long as its channel is there."""
    message = item.message
    in_thread = isinstance(item, Match) and item.is_running and message.channel_id != item.home_id
    has_other_way = in_thread or (isinstance(item, Tournament) and message.id and message.post_at is not None)
    if has_other_way or not message.reachable:
        return False
    if item.needs_board and message.id is None:
        return is_lack_of_permission(refusal) or classify(refusal, sending=True) is not Failure.CHANNEL_GONE
    return is_worth_retrying(refusal, message.retries)
