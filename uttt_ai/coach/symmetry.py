"""Naming a position so that its rotations and reflections share the name."""

import hashlib

from uttt import Position
from uttt.symmetry import SYMMETRIES

ID_LENGTH = 10


def position_id(position: Position) -> str:
    """Hexadecimal digits that depend on the rules and the position, and not on the order of moves."""
    least = min(_spell(position, order) for order in SYMMETRIES)
    return hashlib.sha256(f"{position.rules} {least}".encode()).hexdigest()[:ID_LENGTH]


def _spell(position: Position, order: tuple[int, ...]) -> str:
    playable = position.playable_boards
    return "".join(
        position.board_state(board)
        + ("*" if board in playable else " ")
        + "".join(position.mark(board, cell) or "." for cell in order)
        for board in order
    )
