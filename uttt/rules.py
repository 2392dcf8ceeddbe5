"""The 28 rule sets. Every rule that differs between them is decided here and nowhere else.

A *mask* is a set of cells or boards as nine bits: bit 0 is number 1, the top left.
"""

from __future__ import annotations

from dataclasses import asdict, dataclass
from enum import Enum, StrEnum
from itertools import product
from typing import NamedTuple

from uttt.errors import RulesError, quoted

FULL = 0o777
LINES = (0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124)  # one octal digit per row
HAS_LINE = tuple(any(mask & line == line for line in LINES) for mask in range(FULL + 1))
NUMBERS = tuple(tuple(n for n in range(1, 10) if mask >> (n - 1) & 1) for mask in range(FULL + 1))

OPTIONS = {
    "won": ("closed", "open"),
    "tied": ("neither", "both"),
    "goal": ("line", "most", "1", "2", "3", "4", "5"),
}


class Side(StrEnum):
    """X moves first."""

    X = "X"
    O = "O"  # noqa: E741

    @property
    def other(self) -> Side:
        return Side.O if self is Side.X else Side.X


class Ending(Enum):
    """How the rules ended a game."""

    LINE = "three boards in a row"
    COUNT = "enough boards"
    MOST = "more boards with no move left"
    BOTH = "both sides met the goal at once"
    NO_MOVES = "no move left"


class Outcome(NamedTuple):
    """A finished game's winner, or None for a draw, and the reason."""

    winner: Side | None
    ending: Ending


@dataclass(frozen=True, slots=True)
class Rules:
    """One rule set. `str` gives its shortest name, which `parse` reads back.

    >>> str(Rules.parse("goal=3, won=open")), str(Rules(won="open"))
    ('won=open,goal=3', 'orlin')
    """

    won: str = "closed"
    tied: str = "neither"
    goal: str = "line"

    def __post_init__(self) -> None:
        for option, values in OPTIONS.items():
            value = getattr(self, option)
            if value not in values:
                raise RulesError(f"rules: {option} cannot be {quoted(str(value))}; use {', '.join(values)}")

    @classmethod
    def parse(cls, text: str) -> Rules:
        """Read a preset, or options such as `won=open,goal=3`, or raise `RulesError`."""
        name = text.strip().lower()
        if name in PRESETS:
            return PRESETS[name]
        chosen: dict[str, str] = {}
        for part in name.split(","):
            option, equals, value = (word.strip() for word in part.partition("="))
            if not equals or option not in OPTIONS:
                raise RulesError(
                    f"rules: {quoted(part.strip())} is unknown; use a preset ({', '.join(PRESETS)}) "
                    f"or options ({', '.join(OPTIONS)}), such as won=open,goal=3"
                )
            if option in chosen:
                raise RulesError(f"rules: {option} is given twice")
            chosen[option] = value
        return cls(**chosen)

    def __str__(self) -> str:
        for name, preset in PRESETS.items():
            if self == preset:
                return name
        changed = ((option, value) for option, value in asdict(self).items() if value != OPTIONS[option][0])
        return ",".join(f"{option}={value}" for option, value in changed)

    @property
    def boards_needed(self) -> int | None:
        """How many boards win, in a row or not; None where it takes a line."""
        return int(self.goal) if self.goal.isdigit() else None

    def closed(self, won: int, full: int) -> int:
        """The mask of boards that take no more moves."""
        return full | won if self.won == "closed" else full

    def held(self, won: int, tied: int) -> int:
        """The mask of boards that count for a side that has won the boards `won`."""
        return won | tied if self.tied == "both" else won

    def meets_goal(self, held: int) -> bool:
        """Whether holding these boards ends the game at once."""
        needed = self.boards_needed
        return HAS_LINE[held] if needed is None else held.bit_count() >= needed

    def outcome(self, x_held: int, o_held: int, *, moves_left: bool) -> Outcome | None:
        """Judge the game after a move; None while it goes on."""
        x_met, o_met = self.meets_goal(x_held), self.meets_goal(o_held)
        if x_met and o_met:
            return Outcome(None, Ending.BOTH)
        if x_met or o_met:
            ending = Ending.LINE if self.boards_needed is None else Ending.COUNT
            return Outcome(Side.X if x_met else Side.O, ending)
        if moves_left:
            return None
        lead = x_held.bit_count() - o_held.bit_count()
        if self.goal == "most" and lead:
            return Outcome(Side.X if lead > 0 else Side.O, Ending.MOST)
        return Outcome(None, Ending.NO_MOVES)


STANDARD = Rules()
PRESETS = {
    "standard": STANDARD,
    "orlin": Rules(won="open"),
    "crazy": Rules(tied="both"),
    "codingame": Rules(goal="most"),
}
ALL_RULES = tuple(Rules(*values) for values in product(*OPTIONS.values()))
