"""The marks as small pictures, for a chat's emojis."""

from functools import cache
from io import BytesIO

from PIL import Image

from rendering.art import MarkSize, draw_mark
from rendering.pen import Pen, around
from rendering.theme import THEMES
from uttt import BoardState, Side

SIZE, SUPERSAMPLING = 128, 2
MARK = MarkSize(reach=38, width=19)
TILE_RADIUS, DOT_RADIUS, TIE_GAP = 26, 11, 18


@cache
def render_mark(state: BoardState) -> bytes:
    """Draw X, O, a tie or an empty cell as a 128 px PNG. A dark tile lets a mark show on any background."""
    theme, middle = THEMES["dark"], SIZE / 2
    is_empty, centre = state is BoardState.UNDECIDED, (middle, middle)
    pen = Pen((0, 0, SIZE, SIZE), theme.ink if is_empty else theme.ground, SUPERSAMPLING)
    outline = Pen((0, 0, SIZE, SIZE), 0, SUPERSAMPLING)
    if is_empty:
        outline.disc(centre, DOT_RADIUS, 255)
    else:
        outline.box(around(centre, middle), 255, TILE_RADIUS)
    if state is BoardState.TIED:
        for y in (middle - TIE_GAP, middle + TIE_GAP):
            pen.stroke([(middle - MARK.reach, y), (middle + MARK.reach, y)], theme.muted, MARK.width)
    elif not is_empty:
        draw_mark(pen, Side(state), centre, theme.side(Side(state)), MARK)
    Image.merge("RGBA", (*pen.finish().split(), outline.finish())).save(png := BytesIO(), "PNG")
    return png.getvalue()
