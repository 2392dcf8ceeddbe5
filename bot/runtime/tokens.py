"""Interaction tokens. They live in memory only, and spare the channel's rate limit and permissions."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from bot.model.clock import MINUTE
from bot.runtime.reply import Reply
from bot.ui.panel import Panel

LIFETIME = 14 * MINUTE  # Discord's 15, less a margin
MOST_TOKENS = 1000  # each holds a parsed message; without one, the bot edits through the channel


@dataclass(frozen=True)
class Token:
    reply: Reply
    edit: Callable[[Panel], Awaitable[object]]  # false if it turns out not to reach the message


class Tokens:
    """The latest token for each message."""

    def __init__(self) -> None:
        self._tokens: dict[int, Token] = {}

    def keep(self, message_id: int, token: Token) -> None:
        self.drop(message_id)
        self._tokens[message_id] = token
        now = token.reply.request.now
        while self._tokens:
            oldest = next(iter(self._tokens))
            if len(self._tokens) <= MOST_TOKENS and self.get(oldest, now):
                break
            self.drop(oldest)

    def get(self, message_id: int | None, now: int) -> Token | None:
        token = self._tokens.get(message_id or 0)
        return token if token and now < token.reply.request.now + LIFETIME else None

    def drop(self, message_id: int) -> None:
        self._tokens.pop(message_id, None)
