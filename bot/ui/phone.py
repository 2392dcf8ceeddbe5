"""What fits in one line on a phone. Widths are in ems, for a framed message on a screen of 390 px."""

from functools import lru_cache

from rendering import text_width

LINE, SMALL_LINE = 265 / 16, 265 / 14
BESIDE_THE_PAD = 38 / 14  # for the label of a fourth button in a row of keys
NAME, SHORTEST_NAME = 12.0, 3.0  # within a sentence that may wrap, and at the least


def width(markdown: str) -> float:
    return text_width(markdown.replace("*", ""))


@lru_cache(maxsize=2048)
def cut(name: str, room: float) -> str:
    """Return the name, or as much of it as fits with a mark of the cut.

    >>> cut("Wolfeschlegelsteinhausen", 6)
    'Wolfesch…'
    """
    room = max(room, SHORTEST_NAME)
    if text_width(name) <= room:
        return name
    while text_width(name + "…") > room:
        name = name[:-1]
    return name.rstrip(" \u200d") + "…"
