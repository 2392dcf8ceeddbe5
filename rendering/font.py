"""The bundled font, and what it can write."""

import unicodedata
from bisect import bisect
from functools import lru_cache
from pathlib import Path

from PIL import ImageFont

_FILE = Path(__file__).parent / "fonts" / "Inter-SemiBold.otf"
_NO_SUCH_CHARACTER = "\U0010ffff"
_PROBE_SIZE = 24
_LONGEST_LINE = 200  # characters; more than fit across any picture


@lru_cache(maxsize=32)
def font(size: float) -> ImageFont.FreeTypeFont:
    # The basic layout needs no system library, so text is set the same on every host.
    return ImageFont.truetype(_FILE, size, layout_engine=ImageFont.Layout.BASIC)


def can_draw(text: str) -> bool:
    """Whether the font has every character. It has none for emoji, controls or right-to-left scripts."""
    return all(map(_has_glyph, unicodedata.normalize("NFC", text)))


def fitted(text: str, size: float, width: float) -> str:
    """`text` as one line no wider than `width`, with `?` for what the font lacks and `…` for what is cut."""
    characters = unicodedata.normalize("NFC", text[:_LONGEST_LINE])
    line = "".join(character if _has_glyph(character) else "?" for character in characters)
    measure = font(size).getlength
    if measure(line) <= width:
        return line
    kept = bisect(range(1, len(line)), width, key=lambda length: measure(line[:length] + "…"))
    return line[:kept].rstrip() + "…"


@lru_cache(maxsize=4096)
def _has_glyph(character: str) -> bool:
    # Pillow does not tell which characters a font has, but it draws all missing ones alike.
    return character == " " or (character.isprintable() and _shape(character) != _shape(_NO_SUCH_CHARACTER))


def _shape(character: str) -> bytes:
    return bytes(font(_PROBE_SIZE).getmask(character))
