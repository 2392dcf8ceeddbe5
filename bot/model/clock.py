"""Time controls, and the clock of one game."""

from dataclasses import dataclass, replace

from uttt import Side

SECOND = 1000
MINUTE = 60 * SECOND
HOUR = 60 * MINUTE
DAY = 24 * HOUR

UNTIMED = "none"
USUAL_MOVES = 60  # in a long game, by both sides together


@dataclass(frozen=True)
class TimeControl:
    """Live (a `bank` of time for the game, and an `increment`), `per_move`, or neither."""

    name: str
    bank: int = 0
    increment: int = 0
    per_move: int = 0

    @property
    def long_game(self) -> int:
        """How long a game takes in which both use nearly all of their time."""
        return 2 * self.bank + USUAL_MOVES * (self.increment + self.per_move)

    @property
    def time_to_arrive(self) -> int:
        """What a tournament's player has for their first move on a live clock, which it is not taken from."""
        return max(2 * MINUTE, self.bank // 2)


_LIVE = ((3, 2), (5, 5), (10, 5), (15, 10), (30, 20))
TIME_CONTROLS = {
    control.name: control
    for control in (
        TimeControl(UNTIMED),
        *(TimeControl(f"{bank}+{added}", bank * MINUTE, added * SECOND) for bank, added in _LIVE),
        *(TimeControl(f"{hours}h", per_move=hours * HOUR) for hours in (1, 6, 12)),
        *(TimeControl(f"{days}d", per_move=days * DAY) for days in (1, 3, 7)),
    )
}


@dataclass(frozen=True)
class Clock:
    """The time that each side has in one game."""

    control: TimeControl
    banks: dict[Side, int]  # each side's live time when this turn began
    started_at: int | None = None  # when this turn began; None while a live clock waits for the board

    @classmethod
    def named(cls, name: str) -> "Clock":
        return cls(TIME_CONTROLS[name], dict.fromkeys(Side, TIME_CONTROLS[name].bank))

    @property
    def is_live(self) -> bool:
        return self.control.bank > 0

    def stopped(self, mover: Side, now: int, *, moved: bool) -> "Clock":
        """Return the clock after a turn, whose time is taken from the mover if the clock is live."""
        used = max(0, now - self.started_at) if self.is_live and self.started_at is not None else 0
        left = self.banks[mover] + self.control.increment * moved - used
        return replace(self, banks=self.banks | {mover: left}, started_at=None)


@dataclass(frozen=True)
class Moment:
    """When a change is made and by which process, with the host's limits for the turn that follows."""

    now: int
    process: str
    idle_limit: int
    notice_delay: int


def has_passed(time: int | None, now: int) -> bool:
    return time is not None and time <= now
