"""Where boards and cells lie, in pixels."""

from rendering.pen import Point

SIZE = 720
LEAST_HEIGHT = 460  # Discord's desktop app collapses a message while it loads a picture wider than 11:7
GUTTER = 18
CELL = 68
PADDING = 6  # between a board's edge and its cells
BOARD = 3 * CELL + 2 * PADDING
PITCH = BOARD + GUTTER
NUMBERS = range(1, 10)


def place(number: int) -> tuple[int, int]:
    """The column and row, from 0, of a board or cell."""
    row, column = divmod(number - 1, 3)
    return column, row


def board_corner(board: int) -> tuple[int, int]:
    """A board's top-left corner in the picture."""
    column, row = place(board)
    return GUTTER + column * PITCH, GUTTER + row * PITCH


def board_centre(board: int) -> Point:
    x, y = board_corner(board)
    return x + BOARD / 2, y + BOARD / 2


def cell_centre(cell: int) -> Point:
    """A cell's centre, from the corner of its board."""
    column, row = place(cell)
    return PADDING + (column + 0.5) * CELL, PADDING + (row + 0.5) * CELL
