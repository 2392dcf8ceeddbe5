"""One palette for each theme. A byte a pixel is what makes a picture small and quick to encode."""

from collections.abc import Iterator
from functools import cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from rendering.art import inks
from rendering.scene import Light, Panel
from rendering.theme import Colour, Theme, mix
from uttt import BoardState

Pixels = NDArray[np.uint8]  # rows of places in a palette

MAX_COLOURS = 255  # a GIF keeps one more for "as in the frame before"
EDGE_SHARES = (1 / 2, 1 / 4, 3 / 4, 1 / 8, 7 / 8, 3 / 8, 5 / 8)  # the most useful first
# Pillow matches colours to 6 bits a channel, so a closer shade could displace a flat colour.
LEAST_DIFFERENCE = 7


def to_palette(picture: Image.Image, theme: Theme) -> Pixels:
    """Give each pixel of an RGB picture the nearest colour of the theme's palette."""
    holder = to_image(np.zeros((1, 1), np.uint8), theme)
    return np.asarray(picture.quantize(palette=holder, dither=Image.Dither.NONE))


def to_image(pixels: Pixels, theme: Theme) -> Image.Image:
    picture = Image.fromarray(pixels)
    picture.putpalette(palette(theme))
    return picture


@cache
def palette(theme: Theme) -> bytes:
    """Red, green and blue of each flat colour, then of the shades along their edges."""
    edges = list(dict.fromkeys(_edges(theme)))
    colours = list(dict.fromkeys(colour for edge in edges for colour in edge))
    for share in EDGE_SHARES:
        for under, over in edges:
            shade = mix(under, over, share)
            if len(colours) < MAX_COLOURS and not any(_alike(shade, colour) for colour in colours):
                colours.append(shade)
    return bytes(channel for colour in colours for channel in colour)


def _alike(a: Colour, b: Colour) -> bool:
    return (
        abs(a[0] - b[0]) < LEAST_DIFFERENCE
        and abs(a[1] - b[1]) < LEAST_DIFFERENCE
        and abs(a[2] - b[2]) < LEAST_DIFFERENCE
    )


def _edges(theme: Theme) -> Iterator[tuple[Colour, Colour]]:
    """The pairs of colours that meet in a board picture."""
    for colour in (theme.ink, theme.x, theme.o):
        yield theme.ground, colour
    panels = [Panel(), Panel(light=Light.CHOSEN), Panel(BoardState.TIED, closed=True)]
    for state in (BoardState.X, BoardState.O):
        panels += [Panel(state), Panel(state, light=Light.CHOSEN)]
        panels += [Panel(state, closed=True), Panel(state, decisive=True)]
    for panel in panels:
        ink = inks(theme, panel)
        for colour in (theme.ground, ink.grid, ink.x, ink.o):
            yield ink.fill, colour
        if panel.state is not BoardState.UNDECIDED:
            yield ink.fill, ink.big
        if panel.state in (BoardState.X, BoardState.O) and not panel.closed:
            yield from ((ink.big, colour) for colour in (ink.x, ink.o))
        if panel.light:
            yield ink.fill, theme.ink
