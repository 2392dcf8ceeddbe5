"""Someone's way through the puzzles."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

WEEK = 7  # a streak outlasts one missed day in this many


class Mode(StrEnum):
    DAILY = "daily"
    ENDLESS = "endless"


class State(StrEnum):
    OPEN = "open"
    SOLVED = "solved"
    SHOWN = "shown"  # the solution was asked for


@dataclass(kw_only=True)
class Solver:
    user_id: int
    rating: int = 800
    tried: int = 0
    run: int = 0  # endless puzzles solved in a row without a slip
    best_run: int = 0
    seen: list[str] = field(default_factory=list)
    streak: int = 0  # the days solved since it last broke, up to `last_day`
    best_streak: int = 0
    last_day: int = 0  # days since 1970, UTC
    forgiven_day: int = 0  # the last missed day that the streak outlasted
    excused_day: int = 0  # the last day of an outage that the streak outlasted
    shared_day: int = 0  # of the last solve that was posted

    @property
    def is_new(self) -> bool:
        """Whether they have opened at most one puzzle, and finished none."""
        return not (self.tried or self.last_day) and len(self.seen) <= 1

    def streak_on(self, day: int) -> int:
        """The streak that a solve on this day would carry on."""
        missed = self._missed_before(day)
        is_forgiven = missed == 1 and day - 1 - self.forgiven_day >= WEEK
        return self.streak if is_forgiven or not missed else 0

    def _missed_before(self, day: int) -> int:
        return max(0, day - 1 - max(self.last_day, self.excused_day))

    def extend_streak(self, day: int) -> None:
        if day <= self.last_day:
            return
        streak = self.streak_on(day)
        # A puzzle that was left open can be solved after its day was taken for missed.
        if not streak or day == self.forgiven_day:
            self.forgiven_day = 0
        elif self._missed_before(day):
            self.forgiven_day = day - 1
        self.streak, self.last_day = streak + 1, day
        self.best_streak = max(self.best_streak, self.streak)

    def excuse(self, first_day: int, last_day: int) -> None:
        """Do not count these days as missed. A streak that had broken before them stays broken."""
        if self.streak_on(first_day):
            if self._missed_before(first_day):
                self.forgiven_day = first_day - 1
            self.excused_day = max(self.excused_day, last_day)


class Solve(NamedTuple):
    """How one day's puzzle went, and the streak that it made."""

    day: int
    slips: int
    streak: int


@dataclass(kw_only=True)
class Attempt:
    """Someone's latest puzzle in one mode."""

    user_id: int
    mode: Mode
    revision: int = 0
    puzzle_id: str = ""
    day: int = 0
    moves: str = ""  # played since the puzzle's position
    slips: int = 0
    state: State = State.OPEN


@dataclass(kw_only=True)
class Reminder:
    """Someone's wish for a DM about each daily puzzle."""

    user_id: int
    language: str
    time_of_day: int  # since midnight UTC
    ignored: int = 0  # how many have been sent since they last opened a daily puzzle


@dataclass(kw_only=True)
class DailyPost:
    """A server's wish for a post of each daily puzzle."""

    server_id: int
    channel_id: int
    time_of_day: int
    refused: bool = False  # which ends the posts. The channel stays, so that `/settings` can name it.
    message_id: int | None = None  # of the latest post
    day: int = 0  # whose puzzle that post shows
    streak: int = 0  # the days in a row on which somebody has solved it from there, up to `solved_day`
    solved_day: int = 0

    def count_day(self, day: int) -> None:
        if day > self.solved_day:
            self.streak, self.solved_day = self.streak + 1 if day == self.solved_day + 1 else 1, day


@dataclass(kw_only=True)
class PostSolver:
    """Someone who has opened a day's puzzle from a server's post, and so agreed to be listed there."""

    server_id: int
    user_id: int
    day: int
    tries: int | None = None  # this and the time are set once they have solved it
    solved_at: int | None = None
