"""The ping that tells a player that a match waits for their move."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.model.clock import has_passed


class SentNotice(NamedTuple):
    channel_id: int
    message_id: int
    revision: int  # of the match; the notice is removed once that has changed


@dataclass(frozen=True)
class Notice:
    """A turn has a first notice, and in a game with no clock also a reminder."""

    first_at: int | None = None
    reminder_at: int | None = None
    reminded: bool = False
    due: bool = False
    sent: SentNotice | None = None

    def triggered(self, now: int) -> "Notice | None":
        """Return the notice made due, if one of its times has come."""
        if has_passed(self.reminder_at, now):
            return Notice(reminded=True, due=True, sent=self.sent)
        return replace(self, first_at=None, due=True) if has_passed(self.first_at, now) else None
