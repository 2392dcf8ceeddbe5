"""Fit the float network to labelled positions."""

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from uttt import ALL_RULES
from uttt_ai.kernel.layout import FREE
from uttt_ai.kernel.patterns import TIED, transformed
from uttt_ai.network import rule_features
from uttt_ai.progress import Progress, quietly
from uttt_ai.training.model import Model
from uttt_ai.training.selfplay import Samples

WARM_UP_SHARE = 0.03
WEIGHT_DECAY = 0.01
_FAST_BFLOAT16 = bool(torch.cpu.get_capabilities().get("avx512_bf16"))  # elsewhere it is emulated

_GRID = np.arange(9).reshape(3, 3)
# Under symmetry `s`, board or cell `i` moves to `_MOVED[s, i]`.
_MOVED = np.array([np.rot90(grid, turns).ravel() for grid in (_GRID, _GRID.T) for turns in range(4)])
_PATTERN_MOVED = np.array([transformed(order) for order in _MOVED])
_RULE_FEATURES = np.array([rule_features(rules) for rules in ALL_RULES])
SYMMETRIES = len(_MOVED)


def inputs(samples: Samples, symmetries: NDArray[np.int64]) -> list[Tensor]:
    """The model's arguments, with each sample turned or mirrored by its symmetry."""
    rows = np.arange(len(samples))
    patterns = np.full((len(samples), FREE + 1), TIED)
    patterns[rows[:, None], _MOVED[symmetries]] = _PATTERN_MOVED[symmetries[:, None], samples["patterns"]]
    patterns ^= samples["side"][:, None]
    forced = np.pad(_MOVED, ((0, 0), (0, 1)), constant_values=FREE)[symmetries, samples["forced"]]
    arrays = patterns[:, :FREE], forced, patterns[rows, forced], _RULE_FEATURES[samples["rules"]]
    return [torch.from_numpy(array) for array in arrays]


def loss_on(model: Model, samples: Samples, rng: np.random.Generator) -> Tensor:
    """The mean squared error in expected score."""
    chances = model(*inputs(samples, rng.integers(SYMMETRIES, size=len(samples)))).sigmoid()
    return torch.nn.functional.mse_loss(chances, torch.from_numpy(samples["target"].copy()))


def held_out_loss(model: Model, samples: Samples) -> float:
    with torch.no_grad():
        return float(loss_on(model, samples, np.random.default_rng(0)))


def fit(
    model: Model,
    samples: Samples,
    *,
    steps: int,
    batch: int,
    rate: float,
    seed: int,
    progress: Progress = quietly,
) -> None:
    """Take `steps` batches, at a learning rate that rises to `rate` and falls to nothing."""
    rng = np.random.default_rng(seed)
    matrices = model.matrices()
    others = [weights for weights in model.parameters() if not any(weights is m for m in matrices)]
    optimisers = (
        torch.optim.Muon(matrices, rate, weight_decay=WEIGHT_DECAY, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(others, rate, weight_decay=WEIGHT_DECAY, fused=True),
    )
    for step in range(steps):
        model.zero_grad()
        with torch.autocast("cpu", torch.bfloat16, enabled=_FAST_BFLOAT16):
            loss = loss_on(model, samples.take(rng.integers(len(samples), size=batch)), rng)
        loss.backward()
        share = min(1, (step + 1) / (WARM_UP_SHARE * steps), 1 - step / steps)
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = rate * share
            optimiser.step()
        model.keep_in_range()
        progress("fitting", step + 1, steps)
