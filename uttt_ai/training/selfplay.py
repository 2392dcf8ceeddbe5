"""Batches of labelled positions from self-play."""

import random
from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from uttt import ALL_RULES, Rules
from uttt_ai.kernel.layout import LOGIT, SAMPLE
from uttt_ai.kernel.selfplay import BEST, DETOUR, MAX_SAMPLES, play_game
from uttt_ai.kernel.worker import Worker, new_table
from uttt_ai.network import Network

Samples = NDArray[np.void]

HINDSIGHT = 0.7  # the share of a target that comes from the next position's: TD(λ)
_TABLE_MB = 2


def generate(
    shares: Mapping[Rules, float], network: Network | None, count: int, nodes: int, seed: int
) -> Samples:
    """Whole games with at least `count` samples in all, under rules drawn by their shares."""
    rng = random.Random(seed)
    worker = Worker(new_table(_TABLE_MB))
    samples = np.zeros(count + MAX_SAMPLES, SAMPLE)
    filled = 0
    while filled < count:
        (rules,) = rng.choices(list(shares), list(shares.values()))
        worker.prepare(rules, network)
        worker.set(node_limit=nodes, salt=rng.getrandbits(63))
        written, x_score = play_game(worker.state, samples[filled:].ctypes.data, rng.getrandbits(32))
        game = samples[filled : filled + written]
        game["rules"] = ALL_RULES.index(rules)
        game["result"] = np.sign(x_score) * (1 - 2 * game["side"].astype(int))
        game["target"] = targets(game)
        filled += written
    return samples[:filled]


def targets(game: Samples) -> list[float]:
    """Each search's score, blended with what the game went on to show while the best moves were played."""
    blended: list[float] = (0.5 + 0.5 * np.tanh(game["score"] / (2 * LOGIT))).tolist()
    kinds, proven = game["kind"].tolist(), game["proven"].tolist()
    played = [place for place, kind in enumerate(kinds) if kind != DETOUR]
    later = (1 - int(game["result"][played[-1]])) / 2  # for the opponent, after the last move
    for place in reversed(played):
        if kinds[place] == BEST and not proven[place]:
            blended[place] += HINDSIGHT * (1 - later - blended[place])
        later = blended[place]
    return blended
