"""The drawing of a board and its cells. Every board picture gets its look from here."""

import math
from functools import cache
from typing import NamedTuple

from rendering.layout import BOARD, CELL, NUMBERS, PADDING, board_centre, board_corner, cell_centre
from rendering.pen import Ink, Pen, Point, around
from rendering.scene import Cell, Light, Panel, Scene
from rendering.theme import Colour, Theme, mix
from uttt import BoardState, Side


class MarkSize(NamedTuple):
    reach: float  # of an O, from its centre to the middle of its stroke
    width: float


SMALL_MARK = MarkSize(reach=17.5, width=8)
BIG_MARK = MarkSize(reach=70, width=22)
SHARED_MARK = MarkSize(reach=36, width=14)
X_SHARE = 0.86  # an X as wide as an O looks bigger than it
SHARED_OFFSET = 42
TIE_REACH, TIE_GAP = 52, 24

BOARD_RADIUS, FRAME_WIDTH, THIN_FRAME_WIDTH = 18, 7, 4
GRID_WIDTH, GRID_INSET = 2, 14
LAST_REACH, LAST_RADIUS, HALO = 29, 11, 3
PREVIOUS_FRAME_WIDTH = 4
NUMBER_SIZE = 34
TAB_REACH, TAB_TOP, TAB_BOTTOM, TAB_RADIUS, TAB_NUMBER_SIZE = 25, -15, 17, 11, 32
STAR_OUTER, STAR_INNER, STAR_NUMBER_SIZE, STAR_DROP = 30, 17, 27, 2
BADGE_RADIUS, BADGE_SIGN_SIZE = 26, 38
VOTES_SIZES = (36, 29, 22, 18)  # by the number of digits
STRIKE_WIDTH, STRIKE_HALO, STRIKE_CLEARANCE = 14, 5, 26

TINT_SHARE = 0.13  # of its owner's colour in a won board
WATERMARK_SHARE = 0.36  # of that colour in the big mark of a won board that is still in play
DECISIVE_FADED_SHARE = 0.24


class Inks(NamedTuple):
    """The colours of one board."""

    fill: Colour
    grid: Colour
    x: Colour
    o: Colour
    big: Colour


@cache
def inks(theme: Theme, panel: Panel) -> Inks:
    lit = panel.light in (Light.CHOICE, Light.CHOSEN)
    fill = theme.lit if lit else theme.panel
    owner = {BoardState.X: theme.x, BoardState.O: theme.o}.get(panel.state)
    if panel.decisive and owner:
        faded = mix(owner, theme.ground, DECISIVE_FADED_SHARE)
        return Inks(owner, faded, faded, faded, theme.ground)
    if owner and not lit:  # a tint would dim the light
        fill = mix(fill, owner, TINT_SHARE)
    big = owner or theme.muted
    if panel.closed:
        x, o = mix(fill, theme.x, theme.faded_share), mix(fill, theme.o, theme.faded_share)
        return Inks(fill, mix(fill, theme.ink, theme.grid_share / 2), x, o, big)
    grid = mix(fill, theme.ink, theme.grid_share)
    return Inks(fill, grid, theme.x, theme.o, mix(fill, big, WATERMARK_SHARE))


def draw_scene(pen: Pen, theme: Theme, scene: Scene) -> None:
    """Draw a whole scene shape by shape. `board.paint` gets the same picture far sooner."""
    for number, board in zip(NUMBERS, scene.boards, strict=True):
        pen.move_origin(board_corner(number))
        draw_board(pen, theme, board.panel, dict(zip(NUMBERS, board.cells, strict=True)), board.number)
    pen.move_origin((0, 0))
    for line in scene.strikes:
        draw_strike(pen, line, core=theme.ink, halo=theme.ground)


def draw_board(pen: Pen, theme: Theme, panel: Panel, cells: dict[int, Cell], number: int | None) -> None:
    """Draw a board, with its corner at the pen's origin, and those of its cells that are given."""
    ink = inks(theme, panel)
    _draw_panel(pen, theme, panel)
    # A board still in play must show its cells plainly, so there the big mark goes underneath.
    if not panel.closed:
        _draw_big_mark(pen, theme, panel)
    for place, cell in cells.items():
        if cell.mark:
            draw_mark(pen, cell.mark, cell_centre(place), ink.x if cell.mark is Side.X else ink.o)
        elif cell.numbered and not (cell.suggested or cell.badge):
            pen.text(cell_centre(place), str(place), theme.ink, NUMBER_SIZE)
    if panel.closed:
        _draw_big_mark(pen, theme, panel)
    for place, cell in cells.items():
        if cell.last and cell.mark:
            tile = theme.ink if panel.decisive else theme.side(cell.mark)
            _draw_last_move(pen, theme, cell.mark, cell_centre(place), tile)
        elif cell.previous and cell.mark:
            _draw_previous_move(pen, theme, cell.mark, cell_centre(place))
        elif cell.suggested:
            _draw_star(pen, theme, cell_centre(place), cell.badge or (str(place) if cell.numbered else ""))
        elif cell.badge:
            _draw_badge(pen, theme, cell_centre(place), cell.badge)
        elif cell.votes:
            _draw_votes(pen, theme, cell_centre(place), cell)
    if number:
        middle = BOARD / 2
        pen.box((middle - TAB_REACH, TAB_TOP, middle + TAB_REACH, TAB_BOTTOM), theme.ink, TAB_RADIUS)
        pen.text((middle, (TAB_TOP + TAB_BOTTOM) / 2), str(number), theme.ground, TAB_NUMBER_SIZE)


def draw_mark(pen: Pen, side: Side, centre: Point, ink: Colour, size: MarkSize = SMALL_MARK) -> None:
    if side is Side.O:
        pen.ring(centre, size.reach, ink, size.width)
        return
    left, top, right, bottom = around(centre, size.reach * X_SHARE)
    pen.stroke([(left, top), (right, bottom)], ink, size.width)
    pen.stroke([(left, bottom), (right, top)], ink, size.width)


def draw_strike(pen: Pen, line: tuple[int, int], core: Ink, halo: Ink) -> None:
    """Join the boards from one end of `line` to the other. It stops short of their marks, to hide none."""
    (x0, y0), (x1, y1) = map(board_centre, line)
    corner = math.sqrt(2) * X_SHARE if x0 != x1 and y0 != y1 else 1
    clear = (corner * BIG_MARK.reach + STRIKE_CLEARANCE) / math.hypot(x1 - x0, y1 - y0)
    for start in (0, 1 / 2):
        ends = [(x0 + (x1 - x0) * at, y0 + (y1 - y0) * at) for at in (start + clear, start + 1 / 2 - clear)]
        pen.stroke(ends, halo, STRIKE_WIDTH + 2 * STRIKE_HALO)
        pen.stroke(ends, core, STRIKE_WIDTH)


def _draw_panel(pen: Pen, theme: Theme, panel: Panel) -> None:
    ink = inks(theme, panel)
    edges = (0, 0, BOARD, BOARD)
    pen.box(edges, ink.fill, BOARD_RADIUS)
    for line in (PADDING + CELL, PADDING + 2 * CELL):
        near, far = line - GRID_WIDTH / 2, line + GRID_WIDTH / 2
        pen.box((near, GRID_INSET, far, BOARD - GRID_INSET), ink.grid)
        pen.box((GRID_INSET, near, BOARD - GRID_INSET, far), ink.grid)
    if panel.light:
        width = FRAME_WIDTH if panel.light is Light.CHOSEN else THIN_FRAME_WIDTH
        pen.frame(edges, theme.ink, BOARD_RADIUS, width)
    elif panel.decisive and panel.shared:
        pen.frame(edges, theme.muted, BOARD_RADIUS, FRAME_WIDTH)


def _draw_big_mark(pen: Pen, theme: Theme, panel: Panel) -> None:
    middle, ink = BOARD / 2, inks(theme, panel).big
    if panel.shared:
        near, far = middle - SHARED_OFFSET, middle + SHARED_OFFSET
        draw_mark(pen, Side.X, (near, near), theme.x, SHARED_MARK)
        draw_mark(pen, Side.O, (far, far), theme.o, SHARED_MARK)
    elif panel.state is BoardState.TIED:
        for y in (middle - TIE_GAP, middle + TIE_GAP):
            pen.stroke([(middle - TIE_REACH, y), (middle + TIE_REACH, y)], ink, BIG_MARK.width)
    elif panel.state is not BoardState.UNDECIDED:
        draw_mark(pen, Side(panel.state), (middle, middle), ink, BIG_MARK)


def _draw_last_move(pen: Pen, theme: Theme, side: Side, centre: Point, tile: Colour) -> None:
    """The mark is cut out of a solid tile, which needs no colour to stand out."""
    pen.box(around(centre, LAST_REACH + HALO), theme.ground, LAST_RADIUS + HALO)
    pen.box(around(centre, LAST_REACH), tile, LAST_RADIUS)
    draw_mark(pen, side, centre, theme.ground)


def _draw_previous_move(pen: Pen, theme: Theme, side: Side, centre: Point) -> None:
    """The last move's tile in outline. It has its own ground, so that it shows on a won board too."""
    pen.box(around(centre, LAST_REACH + HALO), theme.ground, LAST_RADIUS + HALO)
    pen.frame(around(centre, LAST_REACH), theme.side(side), LAST_RADIUS, PREVIOUS_FRAME_WIDTH)
    draw_mark(pen, side, centre, theme.side(side))


def _draw_badge(pen: Pen, theme: Theme, centre: Point, sign: str) -> None:
    pen.disc(centre, BADGE_RADIUS + HALO, theme.ground)
    pen.disc(centre, BADGE_RADIUS, theme.ink)
    pen.text(centre, sign, theme.ground, BADGE_SIGN_SIZE)


def _draw_votes(pen: Pen, theme: Theme, centre: Point, cell: Cell) -> None:
    """The sign keeps a count from being taken for the number of a cell."""
    tile, ink = (theme.ink, theme.ground) if cell.leads else (theme.ground, theme.ink)
    pen.box(around(centre, LAST_REACH + HALO), tile, LAST_RADIUS + HALO)
    pen.text(centre, f"+{cell.votes}", ink, VOTES_SIZES[min(len(str(cell.votes)), len(VOTES_SIZES)) - 1])


def _draw_star(pen: Pen, theme: Theme, centre: Point, number: str) -> None:
    x, y = centre[0], centre[1] + STAR_DROP  # a star's weight lies above its middle
    points = []
    for step in range(11):
        radius, angle = STAR_INNER if step % 2 else STAR_OUTER, step * math.pi / 5
        points.append((x + radius * math.sin(angle), y - radius * math.cos(angle)))
    pen.stroke(points, theme.ground, 2 * HALO)
    pen.polygon(points, theme.ink)
    if number:
        pen.text((x, y), number, theme.ground, STAR_NUMBER_SIZE)
