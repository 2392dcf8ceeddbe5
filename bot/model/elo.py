"""Plain Elo: what one player gains, the other loses."""

START = 1000.0
STAKE = 20  # with more, the last few games outweigh a score that two friends both know
SCALE = 400  # a player this far ahead is expected to score ten times as much


def gain(own: float, other: float, half_points: int) -> float:
    """Return how far a result moves the rating `own`. A win is 2 half points, and a draw is 1."""
    return STAKE * (half_points / 2 - expected(own, other))


def expected(own: float, other: float) -> float:
    score: float = 1 / (1 + 10 ** ((other - own) / SCALE))
    return score
