"""The bundled fonts, and what they can write."""

import unicodedata
from bisect import bisect
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from pathlib import Path

from PIL import ImageFont

_FOLDER = Path(__file__).parent / "fonts"
# A character comes from the first that has it, so the Japanese font is opened only when it is needed.
_FILES = ("Inter-SemiBold.otf", "NotoSansJP-Bold.otf")
_NO_SUCH_CHARACTER = "\U0010ffff"
_PROBE_SIZE = 24
_FIRST_OTHER_SCRIPT = "\u0530"  # Latin, Greek and Cyrillic come before it
_EMOJI_WIDTH = 1.4
_BOLDER = 1.05  # how much wider than ours a chat's bold letters may be
_LONGEST_LINE = 200  # characters; more than fit across any picture


@lru_cache(maxsize=32)
def font(size: float, file: str = _FILES[0]) -> ImageFont.FreeTypeFont:
    # The basic layout needs no system library, so text is set the same on every host.
    return ImageFont.truetype(_FOLDER / file, size, layout_engine=ImageFont.Layout.BASIC)


def can_draw(text: str) -> bool:
    """Whether the fonts have every character. They have none for emoji, controls or right-to-left scripts."""
    return all(map(_file_for, unicodedata.normalize("NFC", text)))


def runs(text: str, size: float) -> Iterator[tuple[str, ImageFont.FreeTypeFont]]:
    """Split a line into stretches that one font writes, leaving out what neither has."""
    for file, characters in groupby(filter(_file_for, text), key=_file_for):
        yield "".join(characters), font(size, file)


def length(text: str, size: float) -> float:
    return sum(face.getlength(run) for run, face in runs(text, size))


def text_width(text: str) -> float:
    """Estimate, in ems and on the high side, how wide a chat's own font sets a line."""
    return sum(map(_width, text))


@lru_cache(maxsize=4096)
def _width(character: str) -> float:
    category = unicodedata.category(character)
    if category in ("Mn", "Me", "Cf"):
        return 0
    if character < _FIRST_OTHER_SCRIPT:
        return _BOLDER * font(_PROBE_SIZE).getlength(character) / _PROBE_SIZE
    return _EMOJI_WIDTH if category in ("So", "Co", "Cn") else 1


def fitted(text: str, size: float, width: float) -> str:
    """`text` as one line no wider than `width`, without what the fonts lack, and with `…` for what is cut."""
    line = "".join(filter(_file_for, unicodedata.normalize("NFC", text[:_LONGEST_LINE])))
    if length(line, size) <= width:
        return line
    kept = bisect(range(1, len(line)), width, key=lambda count: length(line[:count] + "…", size))
    return line[:kept].rstrip() + "…"


@lru_cache(maxsize=4096)
def _file_for(character: str) -> str | None:
    if character == " ":
        return _FILES[0]
    if not character.isprintable():
        return None
    # Pillow does not tell which characters a font has, but it draws all missing ones alike.
    return next(
        (file for file in _FILES if _shape(character, file) != _shape(_NO_SUCH_CHARACTER, file)), None
    )


def _shape(character: str, file: str) -> bytes:
    return bytes(font(_PROBE_SIZE, file).getmask(character))
