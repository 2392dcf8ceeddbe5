"""The networks' weights: stored as a small encoder, and baked into the kernel's integer tables."""

from __future__ import annotations

import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from uttt import PRESETS, Rules
from uttt.rules import OPTIONS
from uttt_ai.kernel import patterns
from uttt_ai.kernel.layout import ACTIVATION_BITS, LANES, NETWORK, WEIGHT_BITS, diagonals

Floats = NDArray[np.floating[Any]]

SHIPPED = Path(__file__).parent / "weights"
# Each network, with the rules that it is mostly trained on.
FAMILIES = {
    "line": PRESETS["standard"],
    "most": PRESETS["codingame"],
    "open": PRESETS["orlin"],
    "count": Rules(goal="3"),
}
RULE_FEATURES = [(option, value) for option, values in OPTIONS.items() for value in values]
RECIPE = "recipe.json"  # the member of a file of weights that says how they were trained
_BATCH = 512


class WeightsError(ValueError):
    """A file is not a network's weights."""


def family_of(rules: Rules) -> str:
    """The name of the network that plays these rules."""
    if rules.boards_needed is not None:
        return "count"
    return "open" if rules.won == "open" else rules.goal


def rule_features(rules: Rules) -> Floats:
    return np.array([getattr(rules, option) == value for option, value in RULE_FEATURES], np.float32)


def pattern_features() -> Floats:
    """What the encoder is told about each pattern, from X's side."""
    masks = [*patterns.MARKS, patterns.PLAYABLE, *patterns.WINNING_CELLS]
    number = np.arange(patterns.PATTERNS)
    flags = [*patterns.WINNABLE, *patterns.OWNED, patterns.PLAYABLE == 0, number >= patterns.SHARED]
    return np.column_stack([*(patterns.BITS[mask] for mask in masks), *flags]).astype(np.float32)


def weights_in(archive: Mapping[str, Floats]) -> dict[str, Floats]:
    """The arrays of an opened file of weights, without its recipe."""
    return {name: archive[name] for name in archive if name != RECIPE}


class Network:
    """One network, quantised. `weights` are the float model's, by the names that training gives them."""

    def __init__(self, weights: Mapping[str, Floats]) -> None:
        # Double precision, so that every host rounds to the same integers.
        floats = {name: np.asarray(value, np.float64) for name, value in weights.items()}
        if not all(np.isfinite(value).all() for value in floats.values()):
            raise ValueError("a weight is not a number")
        self._rule_rows = floats["rule_rows"].reshape(len(RULE_FEATURES), LANES)
        self.baked = patterns.aligned(1, NETWORK)
        baked: Any = self.baked[0]

        features = pattern_features()
        # In batches: all at once would take more memory than the finished tables.
        for first in range(0, patterns.PATTERNS, _BATCH):
            batch = slice(first, first + _BATCH)
            codes = np.maximum(features[batch] @ floats["encoder.weight"].T + floats["encoder.bias"], 0)
            codes = codes @ floats["code.weight"].T + floats["code.bias"]
            for board, projection in enumerate(np.split(floats["boards.weight"], 9, axis=1)):
                baked["board_rows"][board, batch] = _fixed(codes @ projection.T, ACTIVATION_BITS)
            for view, projection in enumerate(np.split(floats["forced_pattern.weight"], 2)):
                lanes = slice(view * LANES, (view + 1) * LANES)
                baked["forced_pattern_rows"][batch, lanes] = _fixed(codes @ projection.T, ACTIVATION_BITS)
        baked["forced_board_rows"] = _fixed(floats["forced_board_rows"], ACTIVATION_BITS)

        for layer in ("hidden", "top"):
            matrix = _fixed(floats[f"{layer}.weight"], WEIGHT_BITS)
            baked[f"{layer}_weights"] = matrix.ravel()[diagonals(*matrix.shape)]
            # The kernel shifts right, which rounds down; half a step in the bias makes that nearest.
            bias = _fixed(floats[f"{layer}.bias"], ACTIVATION_BITS + WEIGHT_BITS)
            baked[f"{layer}_bias"] = bias + (1 << WEIGHT_BITS - 1)
        baked["out_weights"] = _fixed(floats["out.weight"][0], WEIGHT_BITS)
        baked["skip_weights"] = _fixed(floats["skip.weight"][0], WEIGHT_BITS)
        baked["out_bias"] = _fixed(floats["out.bias"][0], ACTIVATION_BITS + WEIGHT_BITS)

    @classmethod
    def load(cls, file: Path) -> Network:
        """Read stored weights, or raise `WeightsError`."""
        try:
            with np.load(file) as weights:
                return cls(weights_in(weights))
        except OSError as error:
            raise WeightsError(f"cannot read {file}: {error.strerror}") from None
        except (ValueError, LookupError, TypeError, EOFError, BadZipFile, zlib.error):
            raise WeightsError(f"{file} does not hold weights from `uttt train`") from None

    def rule_row(self, rules: Rules) -> NDArray[np.int32]:
        """What the accumulator starts from under these rules."""
        return _fixed(rule_features(rules) @ self._rule_rows, ACTIVATION_BITS)


def _fixed(values: Floats, bits: int) -> NDArray[np.int32]:
    return np.rint(values * (1 << bits)).astype(np.int32)
