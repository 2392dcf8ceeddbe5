"""Why a message is being written, and how to answer the interaction that waits for that."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Protocol

import discord

from bot.i18n import Speaker
from bot.model.clock import MINUTE
from bot.service.context import Request
from bot.ui.panel import Panel

TOKEN_LIFETIME = 14 * MINUTE  # Discord's 15, less a margin
Edit = Callable[[Panel], Awaitable[object]]
Call = Callable[[], Awaitable[object]]


@dataclass(frozen=True)
class Sent:
    message_id: int
    public: bool  # under a user install, Discord may make a public answer private
    edit: Edit
    fetch: Call
    delete: Call


class Responder(Protocol):
    request: Request
    speaker: Speaker

    def seconds_left(self) -> float:
        """Return how long the first response can still wait before the interaction is deferred."""

    @property
    def is_deferred_click(self) -> bool: ...

    def count_as_public(self) -> None:
        """Count a public message towards the asker's flooding."""

    async def defer(self) -> None: ...

    async def respond_in_place(self, message: Panel) -> bool:
        """Replace the clicked message as the first response. Return False if that has been given already."""

    async def edit_clicked(self, message: Panel) -> bool:
        """Replace the clicked message through the token. Return False if the token does not reach it."""

    async def fetch_clicked(self) -> discord.Message | None:
        """Read the clicked message through the token. Return None if the token does not reach it."""

    async def delete_clicked(self) -> bool:
        """Delete the clicked message through the token. Return False if the token does not reach it."""

    async def answer_that_arrived(self) -> Sent | None:
        """Return a first response that got through though its request failed. Raises a transient failure."""

    async def send(self, message: Panel, *, public: bool, ping: bool = False, counted: bool = True) -> Sent:
        """Send a new message. If it is public and `counted`, it counts towards the asker's flooding."""


@dataclass(frozen=True)
class Token:
    """Tokens live in memory only. They spare the channel's rate limit and need no permissions."""

    responder: Responder
    edit: Edit  # returns false if it turns out not to reach the message
    fetch: Call  # likewise
    delete: Call  # likewise

    @classmethod
    def of_click(cls, tap: Responder) -> "Token":
        return cls(tap, tap.edit_clicked, tap.fetch_clicked, tap.delete_clicked)

    @classmethod
    def of_answer(cls, responder: Responder, sent: Sent) -> "Token":
        return cls(responder, sent.edit, sent.fetch, sent.delete)

    @property
    def expires_at(self) -> int:
        return self.responder.request.now + TOKEN_LIFETIME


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
    follows: bool = False  # a move has found the board buried
    answered: bool = False  # the responder has sent a new message
