"""The float network. `uttt_ai.network` bakes its weights for the kernel."""

from pathlib import Path
from typing import Any, Self

import numpy as np
import torch
from numba import njit
from torch import Tensor, nn

from uttt_ai.kernel.layout import FREE, HIDDEN, LANES, MAX_HIDDEN, MAX_WEIGHT, TOP
from uttt_ai.network import RULE_FEATURES, pattern_features, weights_in
from uttt_ai.training.recipe import Recipe

_UNITS_PER_CODE = 3  # the encoder's hidden layer, beside the code that it makes
_FIRST_LEVEL = 0.25  # lanes start inside their clipped range, where they can learn
# As in the kernel, a pattern has a row for each board, and then one for each view of it as the forced board.
_ROWS_PER_PATTERN = 9 + 2
_ROWS_OF_VIEW = torch.tensor([[*range(9), 9 + view] for view in (0, 1)])


@njit(nogil=True)
def _add_to_rows(totals: np.ndarray, places: np.ndarray, gradient: np.ndarray) -> None:
    for bag in range(len(places)):
        for place in places[bag]:
            for lane in range(LANES):
                totals[place, lane] += gradient[bag, lane]


class _SumOfRows(torch.autograd.Function):  # type: ignore[misc]
    """`rows[places].sum(1)`. torch's own gradient for it sorts the places first, which takes far longer."""

    @staticmethod
    def forward(context: Any, rows: Tensor, places: Tensor) -> Tensor:
        context.places, context.shape = places, rows.shape
        return nn.functional.embedding_bag(places, rows, mode="sum")

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None]:
        totals = gradient.new_zeros(context.shape)
        _add_to_rows(totals.numpy(), context.places.numpy(), gradient.contiguous().numpy())
        return totals, None


class Model(nn.Module):  # type: ignore[misc]
    """Patterns share one small encoder, so that rare ones learn from those like them.

    `width` is the length of a pattern's code. The kernel's tables are the same size whatever it is.
    """

    def __init__(self, width: int = Recipe().width) -> None:
        super().__init__()
        self.features = torch.from_numpy(pattern_features())
        self.encoder = nn.Linear(self.features.shape[1], _UNITS_PER_CODE * width)
        self.code = nn.Linear(_UNITS_PER_CODE * width, width)
        self.boards = nn.Linear(9 * width, LANES, bias=False)
        self.forced_pattern = nn.Linear(width, 2 * LANES, bias=False)
        self.forced_board_rows = nn.Parameter(torch.full((FREE + 1, 2 * LANES), _FIRST_LEVEL))
        self.rule_rows = nn.Parameter(torch.zeros(len(RULE_FEATURES), LANES))
        self.hidden = nn.Linear(2 * LANES, HIDDEN)
        self.top = nn.Linear(HIDDEN, TOP)
        self.out = nn.Linear(TOP, 1)
        self.skip = nn.Linear(HIDDEN, 1, bias=False)
        nn.init.constant_(self.hidden.bias, _FIRST_LEVEL)

    def forward(self, patterns: Tensor, forced: Tensor, forced_pattern: Tensor, rules: Tensor) -> Tensor:
        """Log-odds for the side to move. Patterns are as that side sees them."""
        codes = self.code(self.encoder(self.features).relu())
        boards = self.boards.weight.view(LANES, 9, -1).transpose(0, 1).flatten(0, 1)
        rows = (codes @ torch.cat([boards, self.forced_pattern.weight]).T).view(-1, LANES)
        views = torch.stack([patterns, patterns ^ 1], 1)
        seen = torch.cat([views, forced_pattern[:, None, None].expand(-1, 2, 1)], 2)
        places = (seen * _ROWS_PER_PATTERN + _ROWS_OF_VIEW).flatten(0, 1)
        lanes = _SumOfRows.apply(rows.float(), places).view(-1, 2 * LANES)
        context = torch.cat([nn.functional.one_hot(forced, FREE + 1), rules], 1)
        lanes = torch.addmm(lanes, context, torch.cat([self.forced_board_rows, self.rule_rows.repeat(1, 2)]))
        hidden = nn.functional.hardtanh(
            self.hidden(nn.functional.hardtanh(lanes, 0, 1)), -MAX_HIDDEN, MAX_HIDDEN
        )
        top = nn.functional.hardtanh(self.top(hidden.relu()), 0, MAX_HIDDEN)
        return (self.out(top).float() + self.skip(hidden).float()).squeeze(1)

    def matrices(self) -> list[Tensor]:
        """The weights that map one layer's vector to the next's, which Muon suits."""
        layers = (self.encoder, self.code, self.boards, self.forced_pattern, self.hidden, self.top)
        return [layer.weight for layer in layers]

    def keep_in_range(self) -> None:
        """Hold the weights to what the integer kernel can sum without overflow."""
        for layer in (self.hidden, self.top, self.out, self.skip):
            layer.weight.data.clamp_(-MAX_WEIGHT, MAX_WEIGHT)

    def weights(self) -> dict[str, np.ndarray]:
        """The weights as they are stored, in half precision."""
        return {name: value.numpy().astype(np.float16) for name, value in self.state_dict().items()}

    @classmethod
    def load(cls, file: Path, least_width: int = 0) -> Self:
        """The stored model, widened if it is narrower than asked. Widening changes no estimate."""
        with np.load(file) as archive:
            stored = {name: torch.from_numpy(weights) for name, weights in weights_in(archive).items()}
        old_width = len(stored["code.bias"])
        model = cls(max(old_width, least_width))
        state = model.state_dict()
        # New units keep their random inputs, so that they can learn, but nothing old listens to them yet.
        for listener in (
            state["code.weight"][:old_width],
            state["boards.weight"],
            state["forced_pattern.weight"],
        ):
            listener.zero_()
        for weights in (state, stored):
            weights["boards.weight"] = weights["boards.weight"].view(LANES, 9, -1)
        for name, old in stored.items():
            state[name][tuple(map(slice, old.shape))] = old
        return model
