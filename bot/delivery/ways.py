"""The ways to put a panel on screen, and which of them Discord has been refusing.

Nothing here has met the real Discord, so no way is relied on: one that is refused gives way to the next.
"""

import logging
from collections import Counter
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum
from functools import partial
from typing import Any
from zlib import crc32

import discord
from cachetools import TLRUCache

from bot.delivery.failures import DISCORD_ERRORS, Failure, bounded, classify
from bot.delivery.responder import Responder, Sent, Token
from bot.metrics import Metrics
from bot.model.clock import MINUTE
from bot.model.item import Item
from bot.ui.panel import Panel

log = logging.getLogger(__name__)

MOST_TOKENS = 1000  # each holds a parsed message; without one, the bot edits through the channel
STRIKES = 3
SKIP_FOR = 10 * MINUTE


class Way(Enum):
    """They are listed best first."""

    RESPONSE = "the first response to a tap"
    TOKEN_EDIT = "an edit through an interaction's token"
    CHANNEL_EDIT = "an edit through the channel"
    ANSWER = "a new message through an interaction's token"
    CHANNEL_POST = "a new message in the channel"


@dataclass
class Attempt:
    """One panel on its way to the screen."""

    item: Item
    panel: Panel
    failures: dict[Way, Failure] = field(default_factory=dict)
    skipped: bool = False  # a way was left out, because Discord keeps refusing it
    error: Exception | None = None  # the latest

    def met(self, *failures: Failure) -> bool:
        return any(failure in failures for failure in self.failures.values())


class Ways:
    def __init__(
        self, client: discord.Client, now: Callable[[], int], command_ids: Mapping[str, int], metrics: Metrics
    ) -> None:
        self._client, self._now, self._command_ids, self._metrics = client, now, command_ids, metrics
        self.tokens: TLRUCache[int, Token, int] = TLRUCache(
            MOST_TOKENS, lambda _message_id, token, _now: token.expires_at, now
        )
        self._strikes: Counter[Way] = Counter()  # refusals in a row of a panel that another way then took
        self._skip_until: dict[Way, int] = {}
        self._reported: set[Way] = set()

    async def edit(
        self, attempt: Attempt, message_id: int, tap: Responder | None, *, in_channel: bool
    ) -> bool:
        """Replace a message. `tap` is a click on it, whose token is kept for later edits."""
        kept = self.tokens.get(message_id)
        fresh = Token(tap, tap.edit_clicked, tap.fetch_clicked) if tap else None
        if (
            fresh
            and tap
            and await self._try(Way.RESPONSE, attempt, lambda: tap.respond_in_place(attempt.panel))
        ):
            self.tokens[message_id] = fresh
            return True
        # The tap may have been answered too late, and then the token before it can still work.
        for token in filter(None, (fresh, kept)):
            if await self._try(Way.TOKEN_EDIT, attempt, partial(token.edit, attempt.panel)):
                self.tokens[message_id] = token
                return True
            if attempt.failures.get(Way.TOKEN_EDIT) in (Failure.PASSING, Failure.OUR_FAULT):
                self.tokens[message_id] = token  # it is sound, and another would fare no better
                break
            if token is kept and Way.TOKEN_EDIT in attempt.failures:
                self.tokens.pop(message_id, None)
        message = self._channel(attempt.item).get_partial_message(message_id)
        return in_channel and bool(
            await self._try(
                Way.CHANNEL_EDIT, attempt, lambda: message.edit(**self._arguments(attempt, edit=True))
            )
        )

    async def answer(
        self, attempt: Attempt, responder: Responder, *, public: bool, ping: bool
    ) -> Sent | None:
        """Send a new message as an interaction's answer, or as a follow-up if it has one."""
        sent: Sent | None = await self._try(
            Way.ANSWER, attempt, lambda: responder.send(attempt.panel, public=public, ping=ping)
        )
        if sent:
            self.tokens[sent.message_id] = Token(responder, sent.edit, sent.fetch)
        return sent

    async def post(self, attempt: Attempt, *, ping: bool) -> discord.Message | None:
        item, state = attempt.item, attempt.item.message
        # If the same post got through before, without an answer, Discord returns that message for its nonce.
        # So the nonce is made only of what a restart, or a change to the item, leaves as it is.
        post = item.key, item.created_at, state.channel_id, state.id, state.shown_version
        nonce = f"{item.id}-{crc32(repr(post).encode())}"
        message: discord.Message | None = await self._try(
            Way.CHANNEL_POST,
            attempt,
            lambda: self._channel(item).send(nonce=nonce, **self._arguments(attempt, ping=ping)),
        )
        return message

    def is_known_to_refuse(self, item: Item) -> bool:
        """Whether the gateway says that a post would be refused. Too many refusals get the bot banned."""
        channel = self._client.get_channel(item.message.channel_id)
        if not isinstance(channel, discord.TextChannel) or channel.guild.me is None:
            return False
        allowed = channel.permissions_for(channel.guild.me)
        return not (allowed.view_channel and allowed.send_messages and allowed.attach_files)

    def _channel(self, item: Item) -> discord.PartialMessageable:
        return self._client.get_partial_messageable(item.message.channel_id, guild_id=item.message.guild_id)

    def _arguments(self, attempt: Attempt, **options: bool) -> dict[str, Any]:
        return attempt.panel.arguments(self._command_ids, **options)

    async def _try(self, way: Way, attempt: Attempt, call: Callable[[], Awaitable[Any]]) -> Any:
        """Return what the call returns, or None if it failed or was skipped."""
        if attempt.panel.files and self._now() < self._skip_until.get(way, 0):
            attempt.skipped = True
            return None
        try:
            async with bounded(self._client):
                result = await call()
        except DISCORD_ERRORS as error:
            self._failed(way, attempt, error)
            return None
        if result and attempt.panel.files:  # Discord may refuse only pictures, so text proves nothing
            self._worked(way, attempt)
        return result

    def _failed(self, way: Way, attempt: Attempt, error: Exception) -> None:
        failure = classify(error, sending=way in (Way.ANSWER, Way.CHANNEL_POST))
        attempt.failures[way], attempt.error = failure, error
        self._metrics.failed_edits.labels(failure.name.lower()).inc()
        log.debug("Could not show %s by %s: %r", attempt.item.key, way.value, error)
        if failure is Failure.OUR_FAULT and way not in self._reported:
            self._reported.add(way)
            log.warning("Discord refuses %s, so the next way is used. It says: %s", way.value, error)

    def _worked(self, way: Way, attempt: Attempt) -> None:
        del self._strikes[way]
        for refused, failure in attempt.failures.items():
            # A new message is the last resort, so it is never skipped.
            if failure is Failure.OUR_FAULT and refused is not Way.ANSWER:
                self._strikes[refused] += 1
                if self._strikes[refused] >= STRIKES:
                    self._skip_until[refused] = self._now() + SKIP_FOR
