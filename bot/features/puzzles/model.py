"""Someone's way through the puzzles."""

from dataclasses import dataclass, field
from enum import StrEnum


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
    streak: int = 0  # days in a row, up to `last_day`
    best_streak: int = 0
    last_day: int = 0  # days since 1970, UTC

    @property
    def is_new(self) -> bool:
        """Whether they have opened at most one puzzle, and finished none."""
        return not (self.tried or self.last_day) and len(self.seen) <= 1

    def streak_on(self, day: int) -> int:
        return self.streak if self.last_day >= day - 1 else 0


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
    channel_id: int | None = None  # of the DM, since Discord limits how fast those are opened


@dataclass(kw_only=True)
class DailyPost:
    """A server's wish for a post of each daily puzzle."""

    server_id: int
    channel_id: int
    time_of_day: int
    refused: bool = False  # which ends the posts. The channel stays, so that `/settings` can name it.
