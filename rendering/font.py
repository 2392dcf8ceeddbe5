"""The bundled font, and what it can write."""

from functools import lru_cache
from pathlib import Path

from PIL import ImageFont

_FILE = Path(__file__).parent / "fonts" / "Inter-SemiBold.otf"


@lru_cache(maxsize=32)
def font(size: float) -> ImageFont.FreeTypeFont:
    # The basic layout needs no system library, so text is set the same on every host.
    return ImageFont.truetype(_FILE, size, layout_engine=ImageFont.Layout.BASIC)
