"""Where someone stands against the AI: their rung of its ladder, and their rating."""

import math
from typing import NamedTuple

from bot.model import elo
from uttt_ai import LEVELS
from uttt_ai.levels import rating_at

START = rating_at(0)
FIRST_STAKE, LEAST_STAKE = 160, 32  # Elo's K, which shrinks as the rating settles
LOSSES_IN_A_ROW = 2  # after which the rung below is offered
_JUST_ABOVE = 1e-6


class Rung(NamedTuple):
    """Their level is the weakest with at least this `strength`, whatever levels the host adds."""

    strength: float = 0
    losses: int = 0  # in a row, against that level

    def among(self, strengths: list[float]) -> float:
        return min((each for each in strengths if each >= self.strength), default=len(LEVELS) - 1)

    def after(self, opponent: float, half_points: int, strengths: list[float]) -> "Rung":
        """A win at their level or above moves them up. Only losses at their own level move them down."""
        own = self.among(strengths)
        if half_points == 2 and opponent >= own:
            return Rung(opponent + _JUST_ABOVE)
        if opponent != own:
            return self
        if half_points == 0 and self.losses + 1 >= LOSSES_IN_A_ROW:
            return Rung(max((each for each in strengths if each < own), default=0))
        return Rung(self.strength, 0 if half_points else self.losses + 1)


class Rating(NamedTuple):
    points: float = START
    games: int = 0

    def after(self, opponent: float, half_points: int) -> "Rating":
        stake = max(LEAST_STAKE, FIRST_STAKE / math.sqrt(1 + self.games))
        return Rating(
            self.points + stake * (half_points / 2 - elo.expected(self.points, opponent)), self.games + 1
        )
