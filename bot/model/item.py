"""What matches and tournaments have in common."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import NamedTuple, Self

from bot.model.clock import Moment, has_passed
from bot.model.message import Address, MessageState, Priority


@dataclass(kw_only=True)
class Item(ABC):
    """A match or a tournament: it is stored, has a deadline, and has a message that shows it."""

    id: int = 0
    created_at: int
    server_id: int | None  # the guild, if it has added the bot: only there do results count
    message: MessageState
    deadline: int | None = None

    @property
    def key(self) -> "Key":
        return Key(type(self), self.id)

    @property
    def lock(self) -> int:
        """The guild or chat where it lives. Every write to it holds that lock."""
        return self.message.guild_id or self.message.channel_id

    @property
    def due_at(self) -> int | None:
        """When the scheduler next has to act. The retries of the message have a queue of their own."""
        return self.deadline

    @property
    def priority(self) -> Priority:
        return Priority.REDRAW if self.message.post_at is None else Priority.NOTICE

    @property
    def is_shared(self) -> bool:
        """Whether more than one person has to see its message."""
        return True

    @property
    @abstractmethod
    def people(self) -> set[int]:
        """Those who play in it."""

    @property
    def needs_board(self) -> bool:
        return False

    def wake(self, moment: Moment) -> None:
        """Do whatever has become due, short of the deadline."""
        return

    def renew_claims(self, moment: Moment) -> bool:
        """Take on the overdue work of a process that is gone, and return whether there was any."""
        if overdue := has_passed(self.message.retry_at, moment.now):
            self.message.keep_due(moment.now)
        return overdue

    def note_visit(self, user_id: int, now: int) -> None:
        """Record that this person is acting on it."""
        return

    def set_name(self, user_id: int, name: str) -> None:
        """Record what this person is called where it lives."""
        return

    def attach(self, address: Address, *, reachable: bool) -> None:
        """Make this its message."""
        self.message.attach(*address, reachable=reachable)

    def mark_shown(self, seen: Self, moment: Moment) -> None:
        """Record that the message now shows `seen`, which may be an earlier state."""
        self.message.shown_version = seen.message.version
        self.message.stranded &= not self.message.reachable

    def mark_posted_unasked(self, seen: Self) -> None:
        """Record that the bot has posted the message by itself, which has pinged nobody."""
        return

    def mark_delivered(self, seen: Self) -> None:
        if self.message.version == seen.message.version and self.message.post_at is None:
            self.message.settle()

    @abstractmethod
    def erase_person(self, user_id: int) -> None: ...

    def lose_message(self, moment: Moment, last_seen: int | None = None) -> None:
        self.message.mark_deleted()

    def lose_channel(self, moment: Moment, *, gone: bool, last_seen: int | None = None) -> None:
        self.message.mark_unreachable()


class Key(NamedTuple):
    kind: type[Item]
    id: int

    def __str__(self) -> str:
        return f"{self.kind.__name__.lower()} {self.id}"
