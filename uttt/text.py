"""Turning a file's bytes into text, however an editor saved it."""

import math

from charset_normalizer import from_bytes

_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"]


def decode(data: bytes, *code_pages: str) -> str | None:
    """The text of `data`, in Unicode or one of `code_pages`, or None if it is not text.

    >>> decode("55".encode("utf-16-le")), decode("José".encode("cp1252"), "cp1252"), decode(bytes(4))
    ('55', 'José', None)
    """
    # The library judges a reading as prose, and would take short input for Chinese. Moves and settings are
    # ASCII, which has zero bytes in a wide encoding, so the reading with the most ASCII is the right one.
    allowed = _WIDE if 0 in data else ["utf_8", "utf_16", *code_pages]
    readings = from_bytes(data, cp_isolation=allowed, threshold=math.inf, preemptive_behaviour=False)
    return max((text for text in map(str, readings) if "\0" not in text), key=_ascii_share, default=None)


def _ascii_share(text: str) -> float:
    return sum(map(str.isascii, text)) / (len(text) or 1)
