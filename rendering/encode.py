"""Pictures as PNG files."""

import struct
import zlib
from io import BytesIO

from PIL import Image

# The last of zlib's fast levels. The next ones take far longer to save a few kilobytes.
BOARD_COMPRESSION = 3
_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BIT_DEPTH, _INDEXED_COLOUR = 8, 3


def png(picture: Image.Image) -> bytes:
    file = BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()


def palette_png(picture: Image.Image) -> bytes:
    """Encode a palette picture in one call to zlib.

    Encoding is most of a board's cost, and Pillow, which feeds zlib row by row, is slower at it.
    """
    width, height = picture.size
    # Each row starts with a zero, for "not filtered", which is what cropping past the edge adds.
    rows = picture.crop((-1, 0, width, height)).tobytes()
    return b"".join(
        (
            _SIGNATURE,
            _chunk(b"IHDR", struct.pack(">IIBBxxx", width, height, _BIT_DEPTH, _INDEXED_COLOUR)),
            _chunk(b"PLTE", bytes(picture.getpalette() or ())),
            _chunk(b"IDAT", zlib.compress(rows, BOARD_COMPRESSION)),
            _chunk(b"IEND", b""),
        )
    )


def _chunk(kind: bytes, body: bytes) -> bytes:
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))
