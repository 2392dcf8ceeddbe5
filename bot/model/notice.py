"""The ping that tells a player who is away what has happened in a match."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from bot.model.clock import MINUTE, has_passed


class News(StrEnum):
    """What a notice can be about, other than whose turn it is."""

    ACCEPTED = "accepted"
    DECLINED = "declined"
    EXPIRED = "expired"
    OFFER = "offer"
    REFUSAL = "refusal"  # of an offer
    RESULT = "result"


class SentNotice(NamedTuple):
    channel_id: int
    message_id: int
    revision: int  # of the match; the notice is removed once that has changed
    side: str | None = None  # that it is for, or None for both
    offer_number: int | None = None  # of the offer that it tells of
    has_pad: bool = False


@dataclass(frozen=True)
class Notice:
    """A turn has a first notice and, unless the clock is live, a last warning. News may come in between."""

    first_at: int | None = None
    reminder_at: int | None = None
    reminded: bool = False
    news: News | None = None
    news_at: int | None = None  # None once it is due
    due: bool = False
    sent: tuple[SentNotice, ...] = ()  # at most one for each player

    @property
    def subject(self) -> News | None:
        """The news that is due, or None for the turn."""
        return self.news if self.due and self.news_at is None else None

    def without_news(self) -> "Notice":
        return replace(self, news=None, news_at=None, due=self.due and not self.subject)

    def triggered(self, now: int) -> "Notice | None":
        """Return the notice made due, if one of its times has come."""
        if has_passed(self.reminder_at, now):
            return Notice(reminded=True, due=True, sent=self.sent)
        if has_passed(self.news_at, now):
            return replace(self, news_at=None, due=True)
        if not has_passed(self.first_at, now):
            return None
        if self.subject:  # only one notice is under way at a time
            return replace(self, first_at=now + MINUTE)
        return replace(self, first_at=None, news=self.news if self.news_at else None, due=True)
