"""Standings as a picture."""

from collections.abc import Sequence

from rendering.encode import png
from rendering.font import fitted, length
from rendering.layout import LEAST_HEIGHT, SIZE
from rendering.pen import Pen
from rendering.theme import theme_named

MAX_ROWS = 64
MIN_COLUMNS, MAX_COLUMNS = 2, 8
NAME_COLUMN = 1
MARGIN, PADDING, COLUMN_GAP = 18, 16, 22
TITLE_HEIGHT, HEADER_HEIGHT, ROW_HEIGHT = 84, 48, 56
TITLE_SIZE, HEADER_SIZE, TEXT_SIZE = 38, 24, 30
LEAST_SHARE = 0.75  # of its size, to which a title or a header shrinks before it is cut short
LEAST_NAME_WIDTH = 180
LEADER_BAR_WIDTH = 6
LEFT, RIGHT = MARGIN + PADDING, SIZE - MARGIN - PADDING


def render_table(
    title: str,
    headers: Sequence[str],
    rows: Sequence[Sequence[str]],
    *,
    theme: str = "dark",
    leaders: int | None = None,
) -> bytes:
    """A PNG of up to 64 rows: a place, a name, then short numbers. Text that is too wide ends in `…`.

    The first `leaders` rows are marked; by default, all that share the first row's place.
    Raises `ValueError` for too many rows or columns, or a row that does not match the headers.
    """
    colours = theme_named(theme)
    _check(headers, rows)
    widths = _widths(headers, rows)
    top = TITLE_HEIGHT + HEADER_HEIGHT
    # Text is smooth as it is and the stripes are square, so nothing needs supersampling.
    pen = Pen((0, 0, SIZE, max(top + len(rows) * ROW_HEIGHT + MARGIN, LEAST_HEIGHT)), colours.ground, scale=1)
    title_size = _size_to_fit([title], [RIGHT - LEFT], TITLE_SIZE)
    heading = fitted(title, title_size, RIGHT - LEFT)
    pen.text((LEFT, (TITLE_HEIGHT + MARGIN) / 2), heading, colours.ink, title_size, "l")

    def write(texts: Sequence[str], y: float, size: int, *, quiet: bool) -> None:
        left: float = LEFT
        for column, (text, width) in enumerate(zip(texts, widths, strict=True)):
            x, align = (left, "l") if column == NAME_COLUMN else (left + width, "r")
            ink = colours.muted if quiet or column < NAME_COLUMN else colours.ink
            pen.text((x, y), fitted(text, size, width), ink, size, align)
            left += width + COLUMN_GAP

    write(headers, top - HEADER_HEIGHT / 2, _size_to_fit(headers, widths, HEADER_SIZE), quiet=True)
    for index, row in enumerate(rows):
        y = top + index * ROW_HEIGHT
        if index % 2 == 0:
            pen.box((MARGIN, y, SIZE - MARGIN, y + ROW_HEIGHT), colours.panel)
        if row[0] == rows[0][0] if leaders is None else index < leaders:
            pen.box((MARGIN, y, MARGIN + LEADER_BAR_WIDTH, y + ROW_HEIGHT), colours.o)
        write(row, y + ROW_HEIGHT / 2, TEXT_SIZE, quiet=False)
    return png(pen.finish())


def _check(headers: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    if not MIN_COLUMNS <= len(headers) <= MAX_COLUMNS:
        raise ValueError(f"a table has {MIN_COLUMNS} to {MAX_COLUMNS} columns, not {len(headers)}")
    if len(rows) > MAX_ROWS:
        raise ValueError(f"a table has at most {MAX_ROWS} rows, not {len(rows)}")
    for number, row in enumerate(rows, start=1):
        if len(row) != len(headers):
            raise ValueError(f"row {number} has {len(row)} columns, but there are {len(headers)} headers")


def _widths(headers: Sequence[str], rows: Sequence[Sequence[str]]) -> list[float]:
    """Numbers get the width that they need and names the rest. If names run short, headers give way first."""
    room = RIGHT - LEFT - COLUMN_GAP * (len(headers) - 1)
    others = [column for column in range(len(headers)) if column != NAME_COLUMN]
    needed = [max((_width(row[column], TEXT_SIZE) for row in rows), default=0) for column in others]
    wanted = [max(need, _width(headers[c], HEADER_SIZE)) for c, need in zip(others, needed, strict=True)]
    limit = room - LEAST_NAME_WIDTH
    if sum(wanted) <= limit:
        widths = wanted
    elif sum(needed) <= limit:
        share = (limit - sum(needed)) / (sum(wanted) - sum(needed))
        widths = [need + (want - need) * share for need, want in zip(needed, wanted, strict=True)]
    else:
        widths = [need * limit / sum(needed) for need in needed]
    widths.insert(NAME_COLUMN, room - sum(widths))
    return widths


def _size_to_fit(texts: Sequence[str], widths: Sequence[float], size: int) -> int:
    least = round(size * LEAST_SHARE)
    while size > least and any(_width(text, size) > width for text, width in zip(texts, widths, strict=True)):
        size -= 1
    return size


def _width(text: str, size: int) -> float:
    return length(fitted(text, size, 2 * SIZE), size)
