"""What lists and columns share: telling prose from what may be a move."""

import re
from collections.abc import Container
from typing import NamedTuple

from uttt.record.notations import Notation
from uttt.record.words import Line

SLIP = re.compile(r"[0-9][^.:)]|[^#][0-9]")  # a move with one wrong character, unlike `2:` and `#2`
NEARLY_A_MOVE = re.compile(r"\d\w|\d-\d|\d{3}|(?!19|20)\d{4}")
# Two letters, an initial, a date, a year, a heading, or no letter or digit at all.
PROSE = re.compile(r"[^\W\d_]{2}|^[^\W\d]:?$|\d[-/.]\d+[-/.]\d|^20\d\d$|^#|^[-=_]{3}|^\W+$")
_DAY = re.compile(r"[1-3][0-9]")
_MONTH = re.compile(  # in English or Dutch
    r"(?:(?:jan|febr)uar[yi]|march|maart|april|may|mei|ju[nl][eiy]|august(?:us)?|o[ck]tober"
    r"|(?:sept|nov|dec)ember|jan|feb|mar|apr|ju[nl]|aug|sep|o[ck]t|nov|dec)\b",
    re.IGNORECASE,
)
PUNCTUATION = "()!?.:#+_~"


class Layout(NamedTuple):
    """One way to take a record: the words to play, its title, and what is left out but may be a move."""

    moves: list[str]
    title: Line
    skipped: list[str]


def with_dates_joined(line: Line, names: Container[str] = ()) -> Line:
    """Make one word of `25 December`, so that its day is not taken for a move."""
    joined: Line = []
    for word in line:
        is_month = joined and _DAY.fullmatch(joined[-1]) and _MONTH.match(word) and word not in names
        joined.append(f"{joined.pop()} {word}" if is_month else word)
    return joined


def has_prose(line: Line, notation: Notation) -> bool:
    return any(PROSE.search(word) and not notation.read(word) for word in line)


def maybe_moves(words: Line, notation: Notation) -> list[str]:
    bare = (word.strip(PUNCTUATION) for word in words)
    return [word for word in bare if notation.read(word) or NEARLY_A_MOVE.fullmatch(word)]
