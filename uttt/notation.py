"""Moves, and how they are written: two digits, board then cell."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from uttt.errors import UnreadableMoveError

_TOKEN = re.compile(r"[^\s,]+")


class Move(NamedTuple):
    """A board and one of its cells, each numbered 1 to 9 in reading order.

    >>> str(Move(board=1, cell=9)), int(Move(1, 9))
    ('19', 19)
    """

    board: int
    cell: int

    def __str__(self) -> str:
        return f"{self.board}{self.cell}"

    def __int__(self) -> int:
        return 10 * self.board + self.cell


_MOVES = {f"{board}{cell}": Move(board, cell) for board in range(1, 10) for cell in range(1, 10)}


def parse_move(text: str, number: int | None = None) -> Move:
    """Read one move, or raise `UnreadableMoveError`, which names it as move `number` if given."""
    digits = text.strip()
    if digits not in _MOVES:
        raise UnreadableMoveError(digits, number)
    return _MOVES[digits]


def parse_moves(text: str) -> tuple[Move, ...]:
    """Read moves separated by spaces or commas, or raise `UnreadableMoveError`.

    >>> parse_moves("55 51")
    (Move(board=5, cell=5), Move(board=5, cell=1))
    """
    return tuple(parse_move(token, number) for number, token in enumerate(_TOKEN.findall(text), start=1))


def format_moves(moves: Iterable[Move]) -> str:
    """Write moves as `parse_moves` reads them."""
    return " ".join(map(str, moves))
