"""The pieces that pictures are pasted from, each drawn on first use.

A picture is 81 tiles: a cell with its share of the board and gutter around it. Pasting a tile
needs no blending, and the tiles that can occur are few enough to keep.
"""

from functools import cache, lru_cache
from typing import NamedTuple

from PIL import Image

from rendering import art
from rendering.layout import CELL, GUTTER, NUMBERS, PADDING, PITCH, SIZE, board_corner, place
from rendering.palette import Pixels, to_palette
from rendering.pen import Pen
from rendering.scene import Cell, Panel
from rendering.theme import Theme

Area = tuple[slice, slice]  # rows, then columns

SUPERSAMPLING = 4
MAX_TILES = 4096  # about 6 kB each
BAND = 60
TAB_CELL = 2  # the tile that holds a board's number
PLAIN, EMPTY = Panel(), Cell()


def _window(cell: int) -> tuple[int, int, int, int]:
    """A tile's edges, from the corner of its board."""
    # The gutter above a board belongs to it, because the board's number stands there.
    xs = (-GUTTER // 2, PADDING + CELL, PADDING + 2 * CELL, PITCH - GUTTER // 2)
    ys = (-GUTTER, PADDING + CELL, PADDING + 2 * CELL, PITCH - GUTTER)
    column, row = place(cell)
    return xs[column], ys[row], xs[column + 1], ys[row + 1]


def _area(board: int, cell: int) -> Area:
    x, y = board_corner(board)
    left, top, right, bottom = _window(cell)
    return slice(y + top, y + bottom), slice(x + left, x + right)


AREAS = tuple(tuple(_area(board, cell) for cell in NUMBERS) for board in NUMBERS)  # where each tile goes


class Strike(NamedTuple):
    """Where a winning line lies, and the masks of its two colours."""

    area: Area
    halo: Image.Image
    core: Image.Image


@cache
def base(theme: Theme) -> Pixels:
    """Nine plain, empty boards."""
    picture = to_palette(Image.new("RGB", (SIZE, SIZE), theme.ground), theme).copy()
    for areas in AREAS:
        for cell, area in zip(NUMBERS, areas, strict=True):
            picture[area] = tile(theme, PLAIN, cell, EMPTY, None)
    return picture


@lru_cache(maxsize=MAX_TILES)
def tile(theme: Theme, panel: Panel, place: int, cell: Cell, number: int | None) -> Pixels:
    pen = Pen(_window(place), theme.ground, SUPERSAMPLING)
    art.draw_board(pen, theme, panel, {place: cell}, number)
    return to_palette(pen.finish(), theme)


@cache
def strike(line: tuple[int, int]) -> Strike:
    halo, core = _strike_mask(line, halo=255), _strike_mask(line, halo=0)
    box = halo.getbbox()
    assert box is not None
    left, top, right, bottom = box
    return Strike((slice(top, bottom), slice(left, right)), halo.crop(box), core.crop(box))


def _strike_mask(line: tuple[int, int], halo: int) -> Image.Image:
    mask = Image.new("L", (SIZE, SIZE))
    # In bands: a whole supersampled sheet is 8 MB, which the allocator would never give back.
    for top in range(0, SIZE, BAND):
        pen = Pen((0, top, SIZE, top + BAND), 0, SUPERSAMPLING)
        art.draw_strike(pen, line, core=255, halo=halo)
        mask.paste(pen.finish(), (0, top))
    return mask
