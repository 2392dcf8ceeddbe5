"""The state of the one Discord message that shows a match or a tournament."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import Enum, IntEnum, auto
from typing import NamedTuple

from bot.model.retries import FIRST_RETRY, wait_before_retry


class Phase(Enum):
    """What the stored row asks of delivery."""

    AWAITING_ANSWER = auto()  # a command's answer is about to be the message
    TO_POST = auto()  # the bot is to post a new message by itself
    MISSING = auto()  # there is no message, until a command brings one
    BEHIND = auto()
    CURRENT = auto()


class Priority(IntEnum):
    """The order in which messages are written."""

    TAP = 0
    LIVE = 1
    NOTICE = 2
    REDRAW = 3


class Address(NamedTuple):
    channel_id: int
    message_id: int


@dataclass(kw_only=True)
class MessageState:
    """Where the message is, and how far it is behind what is stored."""

    language: str
    guild_id: int | None
    channel_id: int
    id: int | None = None  # None before it is posted, and after it is deleted
    reachable: bool = True  # whether the bot can write to the channel without an interaction's token
    stranded: bool = False  # the channel is deleted or hidden, so players may have no way to move
    wants_thread: bool = False
    post_at: int | None = None  # from when the bot is to post a new message by itself
    moving: bool = False  # a post that brings it below the chat has been begun, and may have arrived
    left_behind: tuple[Address, ...] = ()  # earlier boards, which are yet to be deleted

    version: int = 0  # rises whenever the message should change
    shown_version: int = 0
    retry_at: int | None = None  # set until the message is up to date, so that a failed edit stays due
    retries: int = 0
    edit_only: bool = False  # the change is no news, so it is not worth a new message if no edit works

    @property
    def link(self) -> str:
        """The address of the message, or of its channel while there is no message."""
        channel = f"https://discord.com/channels/{self.guild_id or '@me'}/{self.channel_id}"
        return f"{channel}/{self.id}" if self.id else channel

    @property
    def was_never_shown(self) -> bool:
        return self.shown_version == 0

    @property
    def is_behind(self) -> bool:
        return self.shown_version < self.version

    @property
    def needs_tidying(self) -> bool:
        return self.moving or bool(self.left_behind)

    def phase(self, now: int) -> Phase:
        if self.post_at is not None:
            return Phase.AWAITING_ANSWER if self.post_at > now else Phase.TO_POST
        return Phase.MISSING if self.id is None else Phase.BEHIND if self.is_behind else Phase.CURRENT

    def has_news(self, now: int) -> bool:
        """Whether there is something to write that has not been tried yet."""
        return self.retry_at is not None and not self.retries and self.phase(now) is not Phase.AWAITING_ANSWER

    def replaces(self, message_id: int, channel_id: int) -> bool:
        """Whether that message has been left: for a later one, or for a post that is due elsewhere."""
        if self.id is None:
            return self.post_at is not None and channel_id != self.channel_id
        return message_id < self.id  # Discord's ids rise with time

    def redraw(self, now: int) -> None:
        self.version, self.edit_only = self.version + 1, False
        self.keep_due(now)

    def amend(self, now: int) -> None:
        """Correct the message of something that is long over, if that can be done in place."""
        edit_only = self.edit_only or self.retry_at is None
        self.redraw(now)
        self.edit_only = edit_only

    def keep_due(self, now: int) -> None:
        """The write is tried at once. If it leaves no record, as in a crash, `retry_at` brings it back."""
        self.retry_at, self.retries = max(now + FIRST_RETRY, self.post_at or 0), 0

    def back_off(self, now: int, longest: int) -> None:
        self.retry_at = now + wait_before_retry(self.retries, longest)
        self.retries += 1

    def settle(self) -> None:
        """Stop retrying, because all that can be done has been done."""
        self.retry_at, self.retries = None, 0

    def attach(self, channel_id: int, message_id: int, *, reachable: bool) -> None:
        self.channel_id, self.id, self.reachable = channel_id, message_id, reachable
        self.post_at, self.stranded = None, False

    def leave_behind(self, successor: Address) -> None:
        """Have the message deleted, unless it is the one that the successor's thread hangs from."""
        if self.id != successor.message_id:
            self.moving = False
            if self.id and self.id != successor.channel_id:
                self.left_behind += (Address(self.channel_id, self.id),)

    def forget(self, deleted: Collection[Address]) -> None:
        self.left_behind = tuple(each for each in self.left_behind if each not in deleted)

    def set_moving(self, moving: bool, now: int) -> None:
        if moving and not self.moving:
            self.keep_due(now)
        self.moving = moving

    def post_again(self, now: int) -> None:
        self.post_at = now
        self.redraw(now)

    def move_to(self, channel_id: int, now: int) -> None:
        self.channel_id, self.id, self.reachable, self.moving = channel_id, None, True, False
        self.post_again(now)

    def mark_deleted(self) -> None:
        self.id, self.moving = None, False

    def mark_unreachable(self, *, stranded: bool = False) -> None:
        self.reachable, self.post_at, self.stranded = False, None, self.stranded or stranded
        self.moving = False

    def mark_reachable(self, now: int) -> None:
        self.reachable, self.stranded = True, False
        self.post_at = None if self.id else now
        self.redraw(now)

    def settle_thread(self, thread_id: int | None, now: int) -> None:
        """Move to the new thread, or stay in the channel if none could be opened."""
        self.wants_thread = False
        if thread_id:
            self.move_to(thread_id, now)
        else:
            self.redraw(now)
