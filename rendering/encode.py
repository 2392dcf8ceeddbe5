"""Pictures as PNG and GIF files."""

import struct
import zlib
from collections.abc import Iterable
from io import BytesIO

import numpy as np
from isal import isal_zlib
from PIL import GifImagePlugin, Image

from rendering.palette import MAX_COLOURS, Pixels

# ISA-L packs a board five times as fast as zlib, a sixth larger. Only the very busiest need zlib.
QUICK_LEVEL, THOROUGH_LEVEL = 2, 7
MAX_QUICK_BYTES = 39_000  # with its palette and headers, a board stays under 40 kB
_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BIT_DEPTH, _TRUE_COLOUR, _INDEXED_COLOUR, _NOT_FILTERED = 8, 2, 3, 0
_UNCHANGED = MAX_COLOURS  # the place in a GIF's palette that lets the frame before show through
_KEEP_FRAME, _GIF_END = 1, b";"


def png(picture: Image.Image) -> bytes:
    file = BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()


def palette_png(pixels: Pixels, palette: bytes) -> bytes:
    """Encode a palette picture directly.

    Pillow, which feeds zlib row by row, would take several times as long as painting the board does.
    """
    height, width = pixels.shape
    rows = _rows(pixels)
    packed = isal_zlib.compress(rows.data, QUICK_LEVEL)
    if len(packed) > MAX_QUICK_BYTES:
        packed = zlib.compress(rows.data, THOROUGH_LEVEL)
    return _file(width, height, _INDEXED_COLOUR, _chunk(b"PLTE", palette), _chunk(b"IDAT", packed))


def flat_png(picture: Image.Image) -> bytes:
    """Encode an RGB picture of mostly flat colours, for which Pillow's search for filters gains nothing."""
    rows = _rows(np.asarray(picture).reshape(picture.height, -1))
    return _file(*picture.size, _TRUE_COLOUR, _chunk(b"IDAT", isal_zlib.compress(rows.data, QUICK_LEVEL)))


def gif(frames: Iterable[tuple[Pixels, int]], palette: bytes) -> bytes:
    """Encode a looping animation from frames and their milliseconds, storing only the pixels that change.

    Pillow encodes one frame at a time here. Its `save` would hold them all, which is 40 MB for a long game.
    """
    parts: list[bytes] = []
    before: Pixels | None = None
    for pixels, duration in frames:
        if before is None:
            patch, corner = Image.fromarray(pixels), (0, 0)
            patch.putpalette(palette.ljust(3 * 256, b"\0"))
            parts += GifImagePlugin.getheader(patch, info={"loop": 0})[0]
        else:
            changed = pixels != before
            box = Image.fromarray(changed).getbbox() or (0, 0, 1, 1)
            patch, corner = Image.fromarray(np.where(changed, pixels, _UNCHANGED)).crop(box), box[:2]
        options = {} if before is None else {"transparency": _UNCHANGED}
        parts += GifImagePlugin.getdata(patch, corner, duration=duration, disposal=_KEEP_FRAME, **options)
        before = pixels
    return b"".join((*parts, _GIF_END))


def _rows(pixels: Pixels) -> Pixels:
    height, length = pixels.shape
    rows = np.empty((height, 1 + length), np.uint8)
    rows[:, 0], rows[:, 1:] = _NOT_FILTERED, pixels
    return rows


def _file(width: int, height: int, colour_type: int, *chunks: bytes) -> bytes:
    header = _chunk(b"IHDR", struct.pack(">IIBBxxx", width, height, _BIT_DEPTH, colour_type))
    return b"".join((_SIGNATURE, header, *chunks, _chunk(b"IEND", b"")))


def _chunk(kind: bytes, body: bytes) -> bytes:
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))
