"""The levels of play. All but `max` are bounded by nodes, so they are as strong on any host."""

import math
from dataclasses import dataclass, replace

from uttt.errors import quoted
from uttt_ai.instinct import Habits

MAX_NOISE = 10.0
_THOUGHTFUL = Habits(blocks=1, looks=0.5, notices=0.95, asks=0.77)


@dataclass(frozen=True, slots=True)
class Level:
    """How well to play.

    `nodes` is how many positions to look at, or None for as many as time allows; every legal move
    gets one look regardless. `noise` is the spread of a random liking for each move, in log-odds of
    winning, so a near-best move is often chosen and a bad one seldom. `naivety` is the share of
    moves judged as a newcomer would, by boards and lines, and not by the network. With `gambit`, X
    plays the Orlin Gambit while it applies. `instinct` is the share of moves that are not searched for at
    all, but chosen by a person's `habits`.
    """

    name: str = "custom"
    nodes: int | None = None
    noise: float = 0.0
    naivety: float = 0.0
    gambit: bool = False
    instinct: float = 0.0
    habits: Habits = _THOUGHTFUL

    def __post_init__(self) -> None:
        if not isinstance(self.name, str) or not self.name.strip():
            raise ValueError("name must not be empty")
        if self.nodes is not None and (type(self.nodes) is not int or self.nodes < 1):
            raise ValueError(f"nodes must be a whole number from 1 up, or None, not {self.nodes!r}")
        for field, most in (("noise", MAX_NOISE), ("naivety", 1), ("instinct", 1)):
            value = getattr(self, field)
            if not isinstance(value, int | float) or not 0 <= value <= most:
                raise ValueError(f"{field} must be a number from 0 to {most:g}, not {value!r}")


_LADDER = (
    Level("beginner", nodes=1, noise=1.9, naivety=1, instinct=1, habits=Habits(0.3, 0, 0.3, 0)),
    Level("easy", nodes=10, noise=0.85, naivety=1, instinct=1, habits=Habits(0.8, 0.4, 0.8, 0.36)),
    Level("medium", nodes=40, noise=0.4, naivety=0.7, instinct=1),
    Level("hard", nodes=90, noise=0.3, naivety=0.1),
    Level("expert", nodes=270, noise=0.2),
    Level("master", nodes=1050, noise=0.1),
    Level("grandmaster", nodes=5000, noise=0.04),
    Level("max"),
)
# Each level's Elo, from its score against the one below. `docs/engine.md` has those matches.
_RATINGS = (400, 640, 810, 970, 1200, 1470, 1690, 1860)
GAMBIT_RATING = 1050  # of `ORLIN` as X, under standard rules
_NODES_NEAR_MAX = 1_000_000  # where the continuous ladder arrives, just below `max`

LEVELS = {level.name: level for level in _LADDER}
FULL_STRENGTH = _LADDER[-1]
ADVISER = LEVELS["expert"]  # whose move is the good idea of a level that plays by instinct
ORLIN = replace(LEVELS["expert"], name="orlin", gambit=True)


def find_level(name: str) -> Level:
    """The level of this name, or ValueError listing the names."""
    known = {**LEVELS, ORLIN.name: ORLIN}
    try:
        return known[name.strip().lower()]
    except KeyError:
        raise ValueError(f"level {quoted(name)} is unknown; use {', '.join(known)}") from None


def rating_at(strength: float) -> float:
    """The Elo of `level_at(strength)`.

    >>> rating_at(0), rating_at(0.5) < rating_at(1)
    (400.0, True)
    """
    below = min(int(strength), len(_RATINGS) - 2)
    return _RATINGS[below] + (_RATINGS[below + 1] - _RATINGS[below]) * float(strength - below)


def level_at(strength: float) -> Level:
    """A level on a continuous ladder: 0 is `beginner`, 1 is `easy`, and so on up to `max`.

    >>> level_at(1).name, level_at(99).name, level_at(2.5).name
    ('easy', 'max', 'medium+0.50')
    """
    if math.isnan(strength):
        raise ValueError("strength must be a number")
    rung, part = divmod(min(max(strength, 0), len(_LADDER) - 1), 1)
    below = _LADDER[int(rung)]
    if not part:
        return below
    above = _LADDER[int(rung) + 1]
    fewer, more = (level.nodes or _NODES_NEAR_MAX for level in (below, above))
    nodes = round(fewer * (more / fewer) ** part)
    noise, naivety, instinct = (
        getattr(below, name) + (getattr(above, name) - getattr(below, name)) * part
        for name in ("noise", "naivety", "instinct")
    )
    habits = below.habits.towards(above.habits, part)
    return Level(f"{below.name}+{part:.2f}", nodes, noise, naivety, instinct=instinct, habits=habits)
