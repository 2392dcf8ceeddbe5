"""What matches and tournaments have in common."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import NamedTuple, Self

from bot.model.clock import Moment, has_passed
from bot.model.message import MessageState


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
    def times(self) -> tuple[int | None, ...]:
        """The times at which the scheduler has to act, apart from retries of the message."""
        return (self.deadline,)

    @property
    def due_at(self) -> int | None:
        return min(filter(None, (*self.times, self.message.retry_at)), default=None)

    def wake(self, moment: Moment) -> None:
        """Do whatever has become due, short of the deadline."""
        self.renew_claims(moment)

    def renew_claims(self, moment: Moment) -> bool:
        """Take on background work that is overdue, and return whether there was any."""
        if overdue := has_passed(self.message.retry_at, moment.now):
            self.message.back_off(moment.now)
        return overdue

    def mark_shown(self, seen: Self, moment: Moment) -> None:
        """Record that the message now shows `seen`, which may be an earlier state."""
        self.message.shown_version = seen.message.version

    def mark_delivered(self, seen: Self) -> None:
        if self.message.version == seen.message.version:
            self.message.settle()

    @abstractmethod
    def erase_person(self, user_id: int) -> None: ...

    def lose_message(self, now: int) -> None:
        self.message.mark_deleted()

    def lose_channel(self, now: int, *, gone: bool) -> None:
        self.message.mark_unreachable()


class Key(NamedTuple):
    kind: type[Item]
    id: int
