"""What a match's results show. A pair is one trial, since its two games share an opening."""

import math
from collections import Counter
from dataclasses import dataclass, field
from statistics import NormalDist

CONFIDENCE = 0.95
ERROR_RATE = 0.05  # of each kind, in the sequential test
LLR_BOUND = math.log((1 - ERROR_RATE) / ERROR_RATE)
_Z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)


def elo(score: float) -> float:
    """The rating difference that expects this score.

    >>> round(elo(0.75)), elo(1)
    (191, inf)
    """
    if not 0 < score < 1:
        return math.copysign(math.inf, score - 0.5)
    return 400 * math.log10(score / (1 - score))


def expected_score(difference: float) -> float:
    return 1 / (1 + math.pow(10, -difference / 400))


@dataclass
class Score:
    """The first player's results: games by their points, and pairs by their mean."""

    games: Counter[float] = field(default_factory=Counter)
    pairs: Counter[float] = field(default_factory=Counter)

    def add(self, as_x: float, as_o: float) -> None:
        self.games.update((as_x, as_o))
        self.pairs[(as_x + as_o) / 2] += 1

    @property
    def mean(self) -> float:
        return sum(self.pairs.elements()) / self.pairs.total()

    @property
    def interval(self) -> tuple[float, float]:
        """Where the true score lies, with `CONFIDENCE`."""
        count, mean, variance = self._moments()
        margin = _Z * math.sqrt(variance / count)
        return max(0.0, min(self.mean, mean - margin)), min(1.0, max(self.mean, mean + margin))

    def log_likelihood_ratio(self, elo0: float, elo1: float) -> float:
        """How much better `elo1` explains the results than `elo0`. `LLR_BOUND` either way decides."""
        count, mean, variance = self._moments()
        low, high = expected_score(elo0), expected_score(elo1)
        return count * (high - low) * (2 * mean - low - high) / (2 * variance)

    def _moments(self) -> tuple[int, float, float]:
        # One imagined pair won and one lost, so that a run of like results does not look certain.
        pairs = self.pairs + Counter((0.0, 1.0))
        count = pairs.total()
        mean = sum(points * times for points, times in pairs.items()) / count
        return count, mean, sum((points - mean) ** 2 * times for points, times in pairs.items()) / count

    def __str__(self) -> str:
        low, high = self.interval
        return (
            f"+{self.games[1]} ={self.games[0.5]} -{self.games[0]}, "
            f"score {self.mean:.1%} ({low:.1%} to {high:.1%}), "
            f"Elo {elo(self.mean):+.0f} ({elo(low):+.0f} to {elo(high):+.0f})"
        )
