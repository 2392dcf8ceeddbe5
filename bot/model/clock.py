"""A game's pace."""

from dataclasses import dataclass

SECOND = 1000
MINUTE = 60 * SECOND
HOUR = 60 * MINUTE
DAY = 24 * HOUR

UNTIMED = "none"
CLOCKS = (UNTIMED, "3+2", "5+5", "10+5", "15+10", "30+20", "1h", "6h", "12h", "1d", "3d", "7d")


@dataclass(frozen=True)
class Clock:
    """Live (a `bank` of time for the game, and an `increment`), `per_move`, or neither."""

    bank: int = 0
    increment: int = 0
    per_move: int = 0

    @classmethod
    def named(cls, name: str) -> "Clock":
        """Read one of `CLOCKS`: minutes + seconds, or hours or days a move."""
        if name == UNTIMED:
            return cls()
        minutes, plus, seconds = name.partition("+")
        if plus:
            return cls(bank=int(minutes) * MINUTE, increment=int(seconds) * SECOND)
        return cls(per_move=int(name[:-1]) * {"h": HOUR, "d": DAY}[name[-1]])
