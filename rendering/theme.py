"""The colours of each theme."""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType

from uttt import Side

Colour = tuple[int, int, int]


def mix(under: Colour, over: Colour, share: float) -> Colour:
    """The colour of `over` laid on `under` with this much opacity."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(under, over, strict=True))
    return red, green, blue


@dataclass(frozen=True, eq=False)  # hashed by identity, which keeps sprite look-ups cheap
class Theme:
    ground: Colour  # around the boards
    panel: Colour  # a board that does not take the next move
    lit: Colour  # a board that does
    ink: Colour  # numbers, the winning line and the suggested move
    muted: Colour  # ties and axis labels
    x: Colour
    o: Colour
    grid_share: float  # how much ink is in the lines between cells
    faded_share: float  # how much colour is left in the marks of a closed board

    def side(self, side: Side) -> Colour:
        return self.x if side is Side.X else self.o


# X is blue and O orange, from the Okabe-Ito set, which colour-blind players can tell apart.
THEMES: Mapping[str, Theme] = MappingProxyType(
    {
        "dark": Theme(
            ground=(15, 18, 26),
            panel=(30, 35, 48),
            lit=(62, 72, 96),
            ink=(244, 246, 251),
            muted=(156, 165, 184),
            x=(86, 180, 233),
            o=(230, 159, 0),
            grid_share=0.15,
            faded_share=0.36,
        ),
        "light": Theme(
            ground=(238, 235, 228),
            panel=(219, 216, 209),
            lit=(255, 255, 255),
            ink=(28, 32, 44),
            muted=(92, 97, 110),
            x=(0, 104, 170),
            o=(196, 82, 0),
            grid_share=0.18,
            faded_share=0.36,
        ),
        "contrast": Theme(
            ground=(0, 0, 0),
            panel=(16, 16, 16),
            lit=(60, 60, 60),
            ink=(255, 255, 255),
            muted=(214, 214, 214),
            x=(110, 205, 255),
            o=(255, 190, 40),
            grid_share=0.5,
            faded_share=0.5,
        ),
    }
)


def theme_named(name: str) -> Theme:
    """Look a theme up, or raise `ValueError`."""
    if name not in THEMES:
        raise ValueError(f"theme {name!r} is unknown; use {', '.join(THEMES)}")
    return THEMES[name]
