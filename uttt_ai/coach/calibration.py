"""Holding a review's estimated chances against the results of self-play."""

import random
from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from uttt import Move, Rules
from uttt_ai.coach.selfplay import RANDOM_PLIES, self_play
from uttt_ai.coach.verdict import judge
from uttt_ai.engine import Engine

OPENING_STRENGTH = 3  # on the ladder of `level_at`: uneven positions, such as people reach
BAND_EDGES = (0.0, 0.15, 0.3, 0.45, 0.55, 0.7, 0.85, 1.0)


class Sample(NamedTuple):
    """X's estimated chances in a position, and X's score in that game."""

    chance: float
    score: float
    game: int


class Band(NamedTuple):
    """The samples whose chances are from `low` up to `high`, and their means."""

    low: float
    high: float
    size: int
    games: int  # the positions of one game share its result, so this sets the precision
    chance: float
    score: float


def sample_game(engine: Engine, rules: Rules, seed: int) -> list[Sample]:
    """Start from some point of a weak game, and follow the verdicts' best moves to a proven result."""
    rng = random.Random(f"calibration {rules} {seed}")
    position = rng.choice(self_play(engine, rules, OPENING_STRENGTH, rng).positions()[RANDOM_PLIES:])
    estimates = []
    while (verdict := judge(engine, position)).proven is None and verdict.best:
        estimates.append(verdict.chance)
        position = position.play(Move(*divmod(verdict.best, 10)))
    return [Sample(chance, verdict.chance, seed) for chance in estimates]


def bands(samples: Sequence[Sample]) -> list[Band]:
    """The table of calibration, without its empty rows."""
    table = []
    for low, high in pairwise(BAND_EDGES):
        if inside := [sample for sample in samples if low <= sample.chance < high]:
            chances, scores, games = zip(*inside, strict=True)
            table.append(Band(low, high, len(inside), len(set(games)), fmean(chances), fmean(scores)))
    return table
