"""Holding a review's estimated chances against the results of self-play."""

import math
import random
from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from uttt import Rules
from uttt_ai.coach.selfplay import self_play
from uttt_ai.coach.verdict import SHARPNESS, judge, sharpened
from uttt_ai.engine import Engine

STRENGTH = 5  # `master`, on the ladder of `level_at`
SAMPLES_PER_GAME = 3  # few, because the positions of one game share its result
BAND_EDGES = (0.0, 0.15, 0.3, 0.45, 0.55, 0.7, 0.85, 1.0)
_FACTORS = tuple(step / 50 for step in range(10, 151))


class Sample(NamedTuple):
    """X's estimated chances in a position, and X's score in that game."""

    chance: float
    score: float


class Band(NamedTuple):
    """The samples whose chances are from `low` up to `high`, and their means."""

    low: float
    high: float
    size: int
    chance: float
    score: float


def sample_game(engine: Engine, rules: Rules, seed: int) -> list[Sample]:
    """Play one game and judge a few of its positions. Proven ones are not estimates, so are dropped."""
    rng = random.Random(f"calibration {rules} {seed}")
    *positions, end = self_play(engine, rules, STRENGTH, rng).positions()
    score = judge(engine, end).chance
    verdicts = (judge(engine, position) for position in rng.sample(positions, SAMPLES_PER_GAME))
    return [Sample(verdict.chance, score) for verdict in verdicts if verdict.proven is None]


def bands(samples: Sequence[Sample]) -> list[Band]:
    """The table of calibration, without its empty rows."""
    table = []
    for low, high in pairwise(BAND_EDGES):
        if inside := [sample for sample in samples if low <= sample.chance < high]:
            chances, scores = zip(*inside, strict=True)
            table.append(Band(low, high, len(inside), fmean(chances), fmean(scores)))
    return table


def best_sharpness(samples: Sequence[Sample]) -> float:
    """The `SHARPNESS` that would have given these samples the least cross-entropy."""

    def surprise(factor: float) -> float:
        return -sum(
            score * math.log(sharpened(chance, factor))
            + (1 - score) * math.log(sharpened(1 - chance, factor))
            for chance, score in samples
        )

    return SHARPNESS * min(_FACTORS, key=surprise)
