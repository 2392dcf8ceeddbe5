"""Smooth shapes: Pillow draws hard edges, so a pen draws large and then shrinks its sheet."""

from collections.abc import Sequence

from PIL import Image, ImageDraw

from rendering.font import font, length, runs
from rendering.theme import Colour

Point = tuple[float, float]
Box = tuple[float, float, float, float]  # left, top, right, bottom
Ink = Colour | int  # a number on a sheet that is a mask


def around(centre: Point, reach: float) -> Box:
    """The square that reaches this far from `centre`."""
    x, y = centre
    return x - reach, y - reach, x + reach, y + reach


class Pen:
    """Draws on the part of a picture inside `window`, in the picture's own pixels."""

    def __init__(self, window: tuple[int, int, int, int], ground: Ink, scale: int) -> None:
        left, top, right, bottom = window
        size = (right - left) * scale, (bottom - top) * scale
        self._sheet = Image.new("L" if isinstance(ground, int) else "RGB", size, ground)
        self._draw = ImageDraw.Draw(self._sheet)
        self._corner = left, top
        self._scale = scale
        self._origin: Point = (0, 0)

    def move_origin(self, origin: Point) -> None:
        """Measure later shapes from this point of the picture."""
        self._origin = origin

    def finish(self) -> Image.Image:
        return self._sheet.reduce(self._scale)

    def box(self, box: Box, ink: Ink, radius: float = 0) -> None:
        self._draw.rounded_rectangle(self._box(box), round(radius * self._scale), ink)

    def frame(self, box: Box, ink: Ink, radius: float, width: float) -> None:
        self._draw.rounded_rectangle(
            self._box(box), round(radius * self._scale), outline=ink, width=round(width * self._scale)
        )

    def disc(self, centre: Point, radius: float, ink: Ink) -> None:
        self._draw.ellipse(self._box(around(centre, radius)), ink)

    def ring(self, centre: Point, radius: float, ink: Ink, width: float) -> None:
        """A circle whose stroke is centred on `radius`."""
        box = self._box(around(centre, radius + width / 2))
        self._draw.ellipse(box, outline=ink, width=round(width * self._scale))

    def stroke(self, points: Sequence[Point], ink: Ink, width: float) -> None:
        """A line through the points, with round ends and joints."""
        self._draw.line([self._point(point) for point in points], ink, round(width * self._scale))
        for point in points:
            self.disc(point, width / 2, ink)

    def polygon(self, points: Sequence[Point], ink: Ink) -> None:
        self._draw.polygon([self._point(point) for point in points], ink)

    def text(self, at: Point, text: str, ink: Ink, size: float, align: str = "m") -> None:
        """One line, centred on `at` in height. `align` is `l`, `m` or `r`: left, middle or right."""
        size *= self._scale
        if text.isascii():
            self._draw.text(self._point(at), text, ink, font(size), anchor=f"{align}m")
            return
        # Two fonts have different middles, so they are set on the main font's baseline.
        left, middle = self._point(at)
        x = left - length(text, size) * "lmr".index(align) / 2
        baseline = middle + font(size).getbbox("x", anchor="lm")[3] - font(size).getbbox("x", anchor="ls")[3]
        for run, face in runs(text, size):
            self._draw.text((x, baseline), run, ink, face, anchor="ls")
            x += face.getlength(run)

    def _point(self, point: Point) -> tuple[int, int]:
        x = point[0] + self._origin[0] - self._corner[0]
        y = point[1] + self._origin[1] - self._corner[1]
        return round(x * self._scale), round(y * self._scale)

    def _box(self, box: Box) -> tuple[int, int, int, int]:
        left, top = self._point(box[:2])
        right, bottom = self._point(box[2:])
        return left, top, right - 1, bottom - 1  # Pillow counts the last pixel in
