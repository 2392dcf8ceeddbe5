"""The review's graph of winning chances."""

from collections.abc import Sequence
from itertools import groupby, pairwise

from rendering import art, chart
from rendering.encode import png
from rendering.pen import Pen, Point, around
from rendering.theme import Theme, mix, theme_named
from uttt import Side

LEFT, TOP, RIGHT, BOTTOM = 76, 70, chart.WIDTH - 30, chart.HEIGHT - 60
EVEN = 0.5
ESTIMATE_WIDTH, PROVEN_WIDTH, RULE_WIDTH = 4, 9, 2
HATCH_PITCH, HATCH_WIDTH, HATCH_SHARE = 16, 2.5, 0.45
FILL_SHARE = 0.62
SIDE_MARK_X, SIDE_MARK_INSET = 36, 26
DOT_RADIUS, DOT_HALO = 8, 3
FLAG_Y, FLAG_REACH, FLAG_RADIUS, FLAG_PITCH = 32, 21, 11, 46
CURSOR_WIDTH, CURSOR_RADIUS = 4, 15


def render_chances(
    chances: Sequence[float],
    *,
    proven: Sequence[bool],
    marked: Sequence[int] = (),
    current: int | None = None,
    theme: str = "dark",
) -> bytes:
    """A PNG of X's winning chances, from 0 to 1, at the start and after each move.

    Proven stretches are hatched and have a thick line. Each `marked` index gets a flag with that
    number, which is its move's, and `current` a ring. Raises `ValueError` for values that do not fit.
    """
    colours = theme_named(theme)
    _check(chances, proven, [*marked, *([] if current is None else [current])])
    plot = chart.Plot(LEFT, TOP, RIGHT, BOTTOM, 0, len(chances) - 1, 0, 1)
    points = [plot.point(index, chance) for index, chance in enumerate(chances)]
    runs = [list(run) for known, run in groupby(range(len(chances)), key=proven.__getitem__) if known]

    pen = chart.sheet(colours)
    pen.box((LEFT, TOP, RIGHT, BOTTOM), colours.panel)
    _draw_areas(pen, colours, points, plot.y(EVEN))
    for run in runs:
        left = plot.x(run[0] - 0.5) if run[0] > plot.first else LEFT
        right = plot.x(run[-1] + 0.5) if run[-1] < plot.last else RIGHT
        _draw_hatching(pen, colours, left, right)
    pen.stroke([(LEFT, plot.y(EVEN)), (RIGHT, plot.y(EVEN))], colours.muted, RULE_WIDTH)
    pen.stroke(points, colours.ink, ESTIMATE_WIDTH)
    for run in runs:
        pen.stroke([points[index] for index in run], colours.ink, PROVEN_WIDTH)

    art.draw_mark(pen, Side.X, (SIDE_MARK_X, TOP + SIDE_MARK_INSET), colours.x)
    art.draw_mark(pen, Side.O, (SIDE_MARK_X, BOTTOM - SIDE_MARK_INSET), colours.o)
    chart.draw_axis(pen, colours, plot)
    if current is not None:
        x = plot.x(current)
        pen.stroke([(x, TOP), (x, BOTTOM)], colours.ink, CURSOR_WIDTH)
        pen.disc(points[current], CURSOR_RADIUS, colours.ground)
        pen.ring(points[current], CURSOR_RADIUS, colours.ink, CURSOR_WIDTH)
    _draw_flags(pen, colours, {index: points[index] for index in sorted(marked)})
    return png(pen.finish())


def _check(chances: Sequence[float], proven: Sequence[bool], indexes: Sequence[int]) -> None:
    if len(chances) == 0:
        raise ValueError("a graph of chances needs at least the start's")
    if len(proven) != len(chances):
        raise ValueError(f"there are {len(chances)} chances but {len(proven)} proven flags")
    for chance in chances:
        if not 0 <= chance <= 1:
            raise ValueError(f"chance {chance} is not from 0 to 1")
    for index in indexes:
        if not 0 <= index < len(chances):
            raise ValueError(f"move {index} is not in the graph, which ends at move {len(chances) - 1}")


def _draw_areas(pen: Pen, theme: Theme, points: list[Point], even: float) -> None:
    """Fill between the line and the middle, in the colour of the side that is ahead."""
    outline = points[:1]
    for (x0, y0), (x1, y1) in pairwise(points):
        if (y0 - even) * (y1 - even) < 0:
            outline.append((x0 + (x1 - x0) * (even - y0) / (y1 - y0), even))
        outline.append((x1, y1))
    for colour, clamp in ((theme.x, min), (theme.o, max)):
        area = [(x, clamp(y, even)) for x, y in outline]
        pen.polygon([(area[0][0], even), *area, (area[-1][0], even)], mix(theme.panel, colour, FILL_SHARE))


def _draw_hatching(pen: Pen, theme: Theme, left: float, right: float) -> None:
    ink, height = mix(theme.panel, theme.ink, HATCH_SHARE), BOTTOM - TOP
    for foot in range(LEFT - height, RIGHT, HATCH_PITCH):  # where a rising line meets the bottom
        x0, x1 = max(foot, left), min(foot + height, right)
        if x0 < x1:
            pen.stroke([(x0, BOTTOM - (x0 - foot)), (x1, BOTTOM - (x1 - foot))], ink, HATCH_WIDTH)


def _draw_flags(pen: Pen, theme: Theme, marked: dict[int, Point]) -> None:
    """Dot every turning point, and number as many as fit in a row above the plot."""
    numbered = list(marked)
    room = (RIGHT - LEFT) // FLAG_PITCH + 1
    if len(numbered) > room:
        numbered = [numbered[slot * len(numbered) // room] for slot in range(room)]
    for index, x in zip(numbered, _spread([marked[index][0] for index in numbered]), strict=True):
        point = marked[index]
        pen.stroke([(x, FLAG_Y + FLAG_REACH), (point[0], TOP), point], theme.muted, RULE_WIDTH)
        pen.box(around((x, FLAG_Y), FLAG_REACH), theme.ink, FLAG_RADIUS)
        pen.text((x, FLAG_Y), str(index), theme.ground, chart.LABEL_SIZE)
    for point in marked.values():
        pen.disc(point, DOT_RADIUS + DOT_HALO, theme.ground)
        pen.disc(point, DOT_RADIUS, theme.ink)


def _spread(wanted: list[float]) -> list[float]:
    """Move rising positions apart until their flags do not overlap, keeping them over the plot."""
    xs = list(wanted)
    for index in range(1, len(xs)):
        xs[index] = max(xs[index], xs[index - 1] + FLAG_PITCH)
    return [min(x, RIGHT - (len(xs) - 1 - index) * FLAG_PITCH) for index, x in enumerate(xs)]
