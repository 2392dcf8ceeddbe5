"""The graph of a player's rating."""

import math
from collections.abc import Sequence

from rendering import chart
from rendering.encode import flat_png
from rendering.theme import mix, theme_named

LEFT, TOP, RIGHT, BOTTOM = 100, 28, chart.WIDTH - 124, chart.HEIGHT - 60
LEAST_SPAN = 40  # so that a change of a few points does not look like a cliff
HEADROOM = 0.1  # of the span, above and below the line
LINE_WIDTH, DENSE_LINE_WIDTH, GRID_WIDTH = 5, 3, 2
DOT_RADIUS, LAST_DOT_RADIUS, MAX_DOTS = 6, 9, 30
LAST_LABEL_SIZE, TEXT_GAP = 34, 18
FILL_SHARE = 0.16


def render_ratings(ratings: Sequence[float], *, theme: str = "dark", start: float | None = None) -> bytes:
    """A PNG of the rating after each game, and before the first if `start` gives that.

    Raises `ValueError` unless there are some ratings, all finite.
    """
    colours = theme_named(theme)
    if len(ratings) == 0:
        raise ValueError("a rating graph needs at least one rating")
    first, ratings = (1, ratings) if start is None else (0, [start, *ratings])
    if not all(map(math.isfinite, ratings)):
        raise ValueError("every rating must be a finite number")
    low, high = min(ratings), max(ratings)
    middle, reach = (low + high) / 2, max(high - low, LEAST_SPAN) * (0.5 + HEADROOM)
    plot = chart.Plot(
        LEFT, TOP, RIGHT, BOTTOM, first, first + len(ratings) - 1, middle - reach, middle + reach
    )
    points = [plot.point(first + index, ratings[index]) for index in _thinned(ratings)]

    pen = chart.sheet(colours)
    if len(points) > 1:
        pen.polygon([(LEFT, BOTTOM), *points, (RIGHT, BOTTOM)], mix(colours.ground, colours.x, FILL_SHARE))
    grid = mix(colours.ground, colours.ink, colours.grid_share)
    for rating in chart.ticks(plot.low, plot.high):
        y = plot.y(rating)
        pen.stroke([(LEFT, y), (RIGHT, y)], grid, GRID_WIDTH)
        pen.text((LEFT - TEXT_GAP, y), str(rating), colours.muted, chart.LABEL_SIZE, "r")
    chart.draw_axis(pen, colours, plot)
    dense = len(ratings) * LINE_WIDTH > RIGHT - LEFT
    pen.stroke(points, colours.x, DENSE_LINE_WIDTH if dense else LINE_WIDTH)
    if len(ratings) <= MAX_DOTS:
        for point in points:
            pen.disc(point, DOT_RADIUS, colours.x)
    pen.disc(points[-1], LAST_DOT_RADIUS, colours.ink)
    pen.text((RIGHT + TEXT_GAP, points[-1][1]), str(round(ratings[-1])), colours.ink, LAST_LABEL_SIZE, "l")
    return flat_png(pen.finish())


def _thinned(ratings: Sequence[float]) -> list[int]:
    """Return the indexes of the ends, and of each pixel column's extremes, so that no peak is lost."""
    kept, step = {0, len(ratings) - 1}, math.ceil(len(ratings) / (RIGHT - LEFT))
    for first in range(0, len(ratings), step):
        column = list(ratings[first : first + step])
        kept.update(first + column.index(extreme(column)) for extreme in (min, max))
    return sorted(kept)
