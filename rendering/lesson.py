"""The picture that teaches the hard rule: the cell you play picks your opponent's board."""

import math
from functools import cache

from rendering import art
from rendering.encode import png
from rendering.layout import BOARD, GUTTER, NUMBERS, SIZE, board_corner, cell_centre, place
from rendering.pen import Pen, Point, around
from rendering.scene import Cell, Panel, scene_of
from rendering.theme import THEMES, mix
from uttt import Game, Move

MOVES = "51 19 96 64 43"  # the last is a top-right cell, so the top-right board is next
THEME = THEMES["dark"]
SUPERSAMPLING = 3

KEY_MARGIN = 24
KEY_HEIGHT = BOARD + 2 * KEY_MARGIN
KEY_INSET = 72
MINI_BOARD, MINI_RADIUS, MINI_FRAME, MINI_GRID_INSET = 66, 9, 5, 6
ARROW_WIDTH, ARROW_HEAD, ARROW_HALO, ARROW_GAP = 10, 26, 4, 30
ARROW_STEPS = 400  # so many that the round joints merge into one smooth edge
ARROW_AIM = 40  # the last steps, whose direction the head takes
ARROW_BEND = 0.2  # of its length


@cache
def render_lesson() -> bytes:
    """A wordless PNG. Above, one board beside the whole grid, alike in shape; below, the rule in a game."""
    position = Game.from_moves(MOVES).position
    move = position.last_move
    assert move is not None
    pen = Pen((0, -KEY_HEIGHT - GUTTER, SIZE, SIZE), THEME.ground, SUPERSAMPLING)
    scene = scene_of(position)
    # Numbers on the forced board's cells would compete with the key's.
    boards = [b._replace(cells=tuple(Cell(cell.mark, cell.last) for cell in b.cells)) for b in scene.boards]
    boards[move.cell - 1] = boards[move.cell - 1]._replace(number=move.cell)
    art.draw_scene(pen, THEME, scene._replace(boards=tuple(boards)))

    (left, top), (x, y) = board_corner(move.board), cell_centre(move.cell)
    target_left, target_top = board_corner(move.cell)
    start = (left + x + art.LAST_REACH / 2, top + y - art.LAST_REACH - ARROW_WIDTH)
    _draw_arrow(pen, start, (target_left - ARROW_WIDTH, target_top + BOARD / 2), ARROW_BEND)
    _draw_key(pen, move, Cell(position.mark(*move), last=True))
    return png(pen.finish())


def _draw_key(pen: Pen, move: Move, played: Cell) -> None:
    """One board with its cells numbered, and the whole grid at the same size with its boards numbered."""
    top = -KEY_HEIGHT + KEY_MARGIN - GUTTER / 2
    pen.box((GUTTER, -GUTTER / 2 - 1, SIZE - GUTTER, -GUTTER / 2 + 1), THEME.lit)
    pen.move_origin((KEY_INSET, top))
    art.draw_board(pen, THEME, Panel(), {move.cell: played}, None)
    for cell in NUMBERS:
        if cell != move.cell:
            pen.text(cell_centre(cell), str(cell), THEME.muted, art.NUMBER_SIZE)

    pen.move_origin((SIZE - KEY_INSET - BOARD, top))
    pitch = (BOARD - MINI_BOARD) / 2
    for board in NUMBERS:
        column, row = place(board)
        _draw_mini_board(pen, (MINI_BOARD / 2 + column * pitch, MINI_BOARD / 2 + row * pitch), board, move)

    pen.move_origin((0, top))
    y = BOARD / 2
    _draw_arrow(pen, (KEY_INSET + BOARD + ARROW_GAP, y), (SIZE - KEY_INSET - BOARD - ARROW_GAP, y), 0)


def _draw_mini_board(pen: Pen, centre: Point, board: int, move: Move) -> None:
    lit = board == move.cell
    fill = THEME.lit if lit else THEME.panel
    left, top, right, bottom = box = around(centre, MINI_BOARD / 2)
    pen.box(box, fill, MINI_RADIUS)
    grid = mix(fill, THEME.ink, THEME.grid_share)
    for third in (MINI_BOARD / 3, 2 * MINI_BOARD / 3):
        pen.stroke([(left + third, top + MINI_GRID_INSET), (left + third, bottom - MINI_GRID_INSET)], grid, 1)
        pen.stroke([(left + MINI_GRID_INSET, top + third), (right - MINI_GRID_INSET, top + third)], grid, 1)
    if lit:
        pen.frame(box, THEME.ink, MINI_RADIUS, MINI_FRAME)
    pen.text(centre, str(board), THEME.ink if lit else THEME.muted, art.NUMBER_SIZE)


def _draw_arrow(pen: Pen, start: Point, end: Point, bend: float) -> None:
    dx, dy = end[0] - start[0], end[1] - start[1]
    shaft = []
    for step in range(ARROW_STEPS + 1):
        along = step / ARROW_STEPS
        aside = 4 * bend * along * (1 - along)  # a parabola, furthest out at its middle
        shaft.append((start[0] + dx * along + dy * aside, start[1] + dy * along - dx * aside))
    back = math.atan2(shaft[-ARROW_AIM][1] - end[1], shaft[-ARROW_AIM][0] - end[0])
    left, right = (
        (end[0] + ARROW_HEAD * math.cos(back + turn), end[1] + ARROW_HEAD * math.sin(back + turn))
        for turn in (-math.pi / 4, math.pi / 4)
    )
    for ink, width in ((THEME.ground, ARROW_WIDTH + 2 * ARROW_HALO), (THEME.ink, ARROW_WIDTH)):
        pen.stroke(shaft, ink, width)
        pen.stroke([left, end, right], ink, width)
