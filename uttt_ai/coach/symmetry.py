"""Naming a position so that its rotations and reflections share the name."""

import hashlib

from uttt import Position

ID_LENGTH = 10
_QUARTER_TURN = (7, 4, 1, 8, 5, 2, 9, 6, 3)
_MIRROR = (3, 2, 1, 6, 5, 4, 9, 8, 7)


def _symmetries() -> list[tuple[int, ...]]:
    found = [tuple(range(1, 10)), _MIRROR]
    for _ in range(3):
        found += [tuple(order[number - 1] for number in _QUARTER_TURN) for order in found[-2:]]
    return found


_SYMMETRIES = _symmetries()


def position_id(position: Position) -> str:
    """Hexadecimal digits that depend on the rules and the position, and not on the order of moves."""
    least = min(_spell(position, order) for order in _SYMMETRIES)
    return hashlib.sha256(f"{position.rules} {least}".encode()).hexdigest()[:ID_LENGTH]


def _spell(position: Position, order: tuple[int, ...]) -> str:
    playable = position.playable_boards
    return "".join(
        position.board_state(board)
        + ("*" if board in playable else " ")
        + "".join(position.mark(board, cell) or "." for cell in order)
        for board in order
    )
