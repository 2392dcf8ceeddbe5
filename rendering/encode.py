"""Pictures as PNG files."""

from io import BytesIO

from PIL import Image

# Encoding is most of a board's cost. Higher levels take far longer to save a few kilobytes.
COMPRESSION = 2


def png(picture: Image.Image) -> bytes:
    file = BytesIO()
    picture.save(file, "PNG", compress_level=COMPRESSION)
    return file.getvalue()
