"""The application's icon."""

from rendering.art import MarkSize, draw_mark
from rendering.encode import png
from rendering.layout import place
from rendering.pen import Pen, around
from rendering.theme import THEMES
from uttt import Side

SIZE, SUPERSAMPLING = 512, 2
PITCH, TILE_REACH, TILE_RADIUS = 116, 53, 18  # Discord cuts an icon to a circle, which the tiles stay inside
MARK = MarkSize(reach=29, width=16)
MARKS = {1: Side.X, 3: Side.O, 5: Side.X, 8: Side.O}
LIT = 9


def render_icon() -> bytes:
    """Draw nine boards, of which one is lit, as a 512 px PNG."""
    theme = THEMES["dark"]
    pen = Pen((0, 0, SIZE, SIZE), theme.ground, SUPERSAMPLING)
    for number in range(1, 10):
        x, y = (SIZE / 2 + (each - 1) * PITCH for each in place(number))
        pen.box(around((x, y), TILE_REACH), theme.ink if number == LIT else theme.lit, TILE_RADIUS)
        if side := MARKS.get(number):
            draw_mark(pen, side, (x, y), theme.side(side), MARK)
    return png(pen.finish())
