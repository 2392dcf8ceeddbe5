"""What the graphs share: their sheet, their scales and their axis."""

import math
from typing import NamedTuple

from rendering.layout import LEAST_HEIGHT, SIZE
from rendering.pen import Pen, Point
from rendering.theme import Theme

WIDTH, HEIGHT = SIZE, LEAST_HEIGHT
SUPERSAMPLING = 3
LABEL_SIZE = 26
LABEL_GAP = 28  # from the plot's edge to the middle of a label
MAX_TICKS = 6


class Plot(NamedTuple):
    """A rectangle of the sheet, and the values at its edges."""

    left: float
    top: float
    right: float
    bottom: float
    first: int
    last: int
    low: float
    high: float

    def x(self, index: float) -> float:
        if self.first == self.last:
            return (self.left + self.right) / 2
        return self.left + (self.right - self.left) * (index - self.first) / (self.last - self.first)

    def y(self, value: float) -> float:
        return self.bottom - (self.bottom - self.top) * (value - self.low) / (self.high - self.low)

    def point(self, index: float, value: float) -> Point:
        return self.x(index), self.y(value)


def sheet(theme: Theme) -> Pen:
    return Pen((0, 0, WIDTH, HEIGHT), theme.ground, SUPERSAMPLING)


def ticks(low: float, high: float) -> range:
    """At most `MAX_TICKS` round whole numbers from `low` to `high`."""
    least = max(1, (high - low) / (MAX_TICKS - 1))
    power = 10 ** math.floor(math.log10(least))
    step = next(factor * power for factor in (1, 2, 5, 10) if factor * power >= least)
    return range(math.ceil(low / step) * step, math.floor(high) + 1, step)


def draw_axis(pen: Pen, theme: Theme, plot: Plot) -> None:
    """Number the games or moves under the plot."""
    for index in ticks(plot.first, plot.last):
        pen.text((plot.x(index), plot.bottom + LABEL_GAP), str(index), theme.muted, LABEL_SIZE)
