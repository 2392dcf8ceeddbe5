"""What delivery knows of an interaction: how to answer it, and what its token can edit."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Protocol

import discord

from bot.i18n import Speaker
from bot.model.clock import MINUTE
from bot.service.context import Request
from bot.ui.panel import Panel

TOKEN_LIFETIME = 14 * MINUTE  # Discord's 15, less a margin
MOST_TOKENS = 1000  # each holds a parsed message; without one, the bot edits through the channel
Edit = Callable[[Panel], Awaitable[object]]


@dataclass(frozen=True)
class Sent:
    message_id: int
    public: bool  # under a user install, Discord may make a public answer private
    edit: Edit


class Responder(Protocol):
    request: Request
    speaker: Speaker
    followup: discord.Webhook

    async def public(self, message: Panel, *, ping: bool = False) -> Sent: ...
    async def edit_clicked(self, message: Panel) -> bool: ...


@dataclass(frozen=True)
class Token:
    """Tokens live in memory only. They spare the channel's rate limit and need no permissions."""

    responder: Responder
    edit: Edit  # returns false if it turns out not to reach the message

    @property
    def expires_at(self) -> int:
        return self.responder.request.now + TOKEN_LIFETIME
