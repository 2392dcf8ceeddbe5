"""The ways to put a panel on screen.

Nothing here has met the real Discord, so when it refuses one way, the next is tried.
"""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from enum import Enum
from functools import partial
from typing import Any
from zlib import crc32

import discord
from cachetools import LRUCache, TLRUCache

from bot.delivery.failures import DISCORD_ERRORS, Failure, bounded, classify, is_worth_retrying
from bot.delivery.responder import Responder, Sent, Token
from bot.delivery.sender import Sender
from bot.metrics import Metrics
from bot.model.item import Item
from bot.model.match import Match
from bot.model.message import Address
from bot.ui.panel import Panel

log = logging.getLogger(__name__)

MAX_TOKENS = 1000  # each holds a parsed message; without one, the bot edits through the channel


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
    error: Exception | None = None  # the latest

    def met(self, *failures: Failure) -> bool:
        return any(failure in failures for failure in self.failures.values())


def _hash_of_files(panel: Panel) -> int:
    return hash(tuple(panel.files.items()))


class Transport:
    """It keeps the latest token that reaches each message."""

    def __init__(self, sender: Sender, now: Callable[[], int], metrics: Metrics) -> None:
        self._sender, self._metrics = sender, metrics
        self.tokens: TLRUCache[int, Token, int] = TLRUCache(
            MAX_TOKENS, lambda _message_id, token, _now: token.expires_at, now
        )
        # For each message, a hash of its files, and the version of its item that had them.
        self._files: LRUCache[int, tuple[int, int]] = LRUCache(MAX_TOKENS)
        self._reported: set[Way] = set()

    def keep_token(self, message_id: int, tap: Responder) -> None:
        self.tokens[message_id] = Token.of_click(tap)

    def forget_files(self, message_id: int) -> None:
        self._files.pop(message_id, None)

    def note_files(self, item: Item, panel: Panel, message_id: int) -> None:
        self._files[message_id] = _hash_of_files(panel), item.message.version

    def has_sent_files(self, panel: Panel, message_id: int) -> bool:
        """Whether this panel's files are the last that this process gave to that message."""
        return bool(panel.files) and self._files.get(message_id, (None, 0))[0] == _hash_of_files(panel)

    async def edit(
        self, attempt: Attempt, message_id: int, tap: Responder | None, *, in_channel: bool
    ) -> bool:
        """Replace a message. `tap` is a click on it, whose token is kept for later edits."""
        are_same = self.has_sent_files(attempt.panel, message_id)
        # They are forgotten meanwhile, since an edit that fails may have been applied.
        _files, version = self._files.pop(message_id, (None, 0))
        if are_same and attempt.item.message.shown_version <= version:  # else another process has written it
            attempt.panel.keeps_files = True
        if edited := await self._edit(attempt, message_id, tap, in_channel=in_channel):
            self.note_files(attempt.item, attempt.panel, message_id)
        return edited

    async def _edit(
        self, attempt: Attempt, message_id: int, tap: Responder | None, *, in_channel: bool
    ) -> bool:
        kept = self.tokens.get(message_id)
        fresh = Token.of_click(tap) if tap else None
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
            if attempt.failures.get(Way.TOKEN_EDIT) in (Failure.TRANSIENT, Failure.OUR_FAULT):
                self.tokens[message_id] = token  # it is sound, and another would fare no better
                break
            if token is kept and Way.TOKEN_EDIT in attempt.failures:
                self.tokens.pop(message_id, None)
        edit = partial(self._sender.edit, attempt.item.message.channel_id, message_id, attempt.panel)
        return in_channel and bool(await self._try(Way.CHANNEL_EDIT, attempt, edit))

    async def answer(
        self, attempt: Attempt, responder: Responder, *, public: bool, ping: bool
    ) -> Sent | None:
        """Send a new message as an interaction's answer, or as a follow-up if it has one."""
        is_new = attempt.item.message.was_never_shown or not isinstance(attempt.item, Match)
        send = partial(responder.send, attempt.panel, public=public, ping=ping, counted=is_new)
        sent: Sent | None = await self._try(Way.ANSWER, attempt, send)
        if sent:
            self.tokens[sent.message_id] = Token.of_answer(responder, sent)
            self._note_new(attempt, sent.message_id)
        return sent

    async def post(
        self, attempt: Attempt, *, ping: bool, timeout: float | None = None
    ) -> discord.Message | None:
        item, state = attempt.item, attempt.item.message
        # The nonce is made only of what a restart, or a change to the item, leaves as it is.
        post = item.key, item.created_at, state.channel_id, state.id, 0 if state.id else state.shown_version
        nonce = f"{item.id}-{crc32(repr(post).encode())}"
        send = partial(
            self._sender.post,
            state.channel_id,
            attempt.panel,
            nonce=nonce,
            ping=ping,
            guild_id=state.guild_id,
        )
        message: discord.Message | None = await self._try(Way.CHANNEL_POST, attempt, send, timeout)
        if message:
            self._note_new(attempt, message.id)
        return message

    def _note_new(self, attempt: Attempt, message_id: int) -> None:
        self.note_files(attempt.item, attempt.panel, message_id)
        if isinstance(attempt.item, Match):
            self._sender.chatter.note_harmless(message_id)

    async def delete(self, address: Address, retries: int, *, in_channel: bool) -> None:
        """Delete a message if there is any way to. Only a failure that is worth another try is raised."""
        token = self.tokens.pop(address.message_id, None)
        ways = [token.delete] if token else []
        ways += [partial(self._sender.client.http.delete_message, *address)] if in_channel else []
        for delete in ways:
            try:
                async with bounded(self._sender.client):
                    if await delete() is not False:
                        return
            except DISCORD_ERRORS as error:
                if classify(error) is Failure.MESSAGE_GONE:
                    return
                if is_worth_retrying(error, retries):
                    if token:
                        self.tokens[address.message_id] = token
                    raise
                log.info("A message could not be deleted: %s", error)

    async def _try(
        self, way: Way, attempt: Attempt, call: Callable[[], Awaitable[Any]], timeout: float | None = None
    ) -> Any:
        """Return what the call returns, or None if it failed."""
        try:
            async with bounded(self._sender.client, timeout):
                return await call()
        except DISCORD_ERRORS as error:
            self._failed(way, attempt, error)
            return None

    def _failed(self, way: Way, attempt: Attempt, error: Exception) -> None:
        failure = classify(error, sending=way in (Way.ANSWER, Way.CHANNEL_POST))
        attempt.failures[way], attempt.error = failure, error
        self._metrics.failed_edits.labels(failure.value).inc()
        log.debug("Could not show %s by %s: %r", attempt.item.key, way.value, error)
        if failure is Failure.OUR_FAULT and way not in self._reported:
            self._reported.add(way)
            log.warning("Discord refuses %s, so the next way is used. It says: %s", way.value, error)
