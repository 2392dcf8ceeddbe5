"""The ways in which people and other programs write a move."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, product

from uttt.notation import Move

_LETTERS = "abcdefghi"
_COMPASS = ("NW", "N", "NE", "W", "C", "E", "SW", "S", "SE")
_DIGITS = frozenset("0123456789")


@dataclass(frozen=True)
class Notation:
    """`write` defines it, and reading is the inverse."""

    name: str
    write: Callable[[Move], str]
    looks_like_ours: bool = False  # so a slip in our notation can pass for it
    is_rare: bool = False  # so a short game that also fits another notation is in that one
    only_by_name: bool = False  # another notation always fits as well

    @cached_property
    def _moves(self) -> dict[str, Move]:
        moves = (Move(board, cell) for board, cell in product(range(1, 10), repeat=2))
        return {self.write(move).lower(): move for move in moves}

    def read(self, word: str) -> Move | None:
        """The move that `word` is, if any. A `#` after it marks a win, as in chess."""
        return self._moves.get(word.lower().removesuffix("#"))

    def gather(self, words: list[str]) -> list[str]:
        """Make one word of each move that is written as two digits apart."""
        if "1 1" not in self._moves:
            return words
        gathered = []
        for are_digits, group in groupby(words, _DIGITS.__contains__):
            run = list(group)
            # An odd digit at the start is the number of the turn.
            alone = len(run) % 2 if are_digits else len(run)
            gathered += run[:alone] + [f"{run[at]} {run[at + 1]}" for at in range(alone, len(run), 2)]
        return gathered


def _row(move: Move) -> int:
    """On the 9×9 grid, from 0 at the top."""
    return (move.board - 1) // 3 * 3 + (move.cell - 1) // 3


def _column(move: Move) -> int:
    return (move.board - 1) % 3 * 3 + (move.cell - 1) % 3


OURS = Notation("digits", str)
NOTATIONS = {
    notation.name: notation
    for notation in (
        OURS,
        Notation("hyphens", lambda move: f"{move.board}-{move.cell}"),
        Notation("letters", lambda move: _LETTERS[move.board - 1] + _LETTERS[move.cell - 1]),
        Notation("compass", lambda move: f"{_COMPASS[move.board - 1]}/{_COMPASS[move.cell - 1]}"),
        Notation("grid", lambda move: f"{_LETTERS[_column(move)].upper()}{9 - _row(move)}"),
        Notation(
            "grid-from-top",
            lambda move: f"{_LETTERS[_column(move)].upper()}{1 + _row(move)}",
            only_by_name=True,
        ),
        Notation("row-column", lambda move: f"{_row(move)} {_column(move)}"),
        Notation("pairs", lambda move: f"{move.board} {move.cell}", is_rare=True),
        Notation("pairs-from-zero", lambda move: f"{move.board - 1} {move.cell - 1}", is_rare=True),
        Notation("index", lambda move: str(9 * (move.board - 1) + move.cell - 1), looks_like_ours=True),
        Notation("from-zero", lambda move: f"{move.board - 1}{move.cell - 1}", looks_like_ours=True),
    )
}
