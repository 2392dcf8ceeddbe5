"""Turning a file's bytes into text."""

from json import detect_encoding

UNREADABLE = "\N{REPLACEMENT CHARACTER}"


def decode(data: bytes) -> str:
    """Read UTF-8, UTF-16 or UTF-32. Any other byte, such as an accent in a code page, is `UNREADABLE`.

    >>> decode("55".encode("utf-16-le")), decode("José".encode("cp1252")) == f"Jos{UNREADABLE}"
    ('55', True)
    """
    return data.decode(detect_encoding(data), errors="replace")
