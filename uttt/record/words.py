"""From a record's bytes to plain text, and from text to words."""

import re
import unicodedata

from uttt.record.problems import MAX_RECORD_BYTES, Problem, RecordError
from uttt.text import decode

Line = list[str]

_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
# A code page's dash or half, or a last digit that is cut short, must not be dropped from a result or a move.
_UNREADABLE_SCORE = re.compile(
    r"(?<!\d)\d\ufffd\d(?!\d)|(?<!\ufffd)\ufffd[-\ufffd]\ufffd[\s`]*\Z|\s\d\ufffd\Z"
)
_END_OF_FILE = "\x1a"  # which DOS tools append
_LOOKALIKES = str.maketrans("‐–—−\N{FRACTION SLASH}、", "----/,")  # noqa: RUF001
_LONG_VOWEL = re.compile(r"(?<=\d)ー(?=\d)")  # what the hyphen's key gives on a Japanese keyboard
# What spreadsheets, quotation and Markdown put around words. A code page's quotation marks are unreadable.
_DECORATION = re.compile(r"""[;|`*>"'“”‘’„«»\[\]\ufffd]""")  # noqa: RUF001
_PAIR = re.compile(r"\( ?(\d[ ,]+\d) ?\)")  # whose bracket would make a move number of its second digit
_WHOLE_NUMBER = re.compile(r"(?<=\d)\.0$")  # as a sheet may write 55
_JOINED_NUMBER = re.compile(r"([0-9]{1,3}(?:\.+|\)))([0-9]{2}\.?|\d-\d|[A-Za-z][\w/]{1,4}#?)")


def plain_text(data: bytes | str) -> str:
    """The text in plain characters, or `RecordError` if it is too large or no text."""
    if len(data) > MAX_RECORD_BYTES or (
        isinstance(data, str) and len(data.encode(errors="replace")) > MAX_RECORD_BYTES
    ):
        raise RecordError(Problem.TOO_LARGE)
    text = data if isinstance(data, str) else decode(data)
    if _CONTROL.search(text := text.removesuffix(_END_OF_FILE)) or _UNREADABLE_SCORE.search(text):
        raise RecordError(Problem.UNDECODABLE)
    text = _LONG_VOWEL.sub("-", unicodedata.normalize("NFKC", text).translate(_LOOKALIKES))
    return "".join(character for character in text if unicodedata.category(character) != "Cf")


def undecorated(text: str) -> str:
    """The text with one space between words, and no blank lines."""
    lines = (" ".join(line.split()) for line in _DECORATION.sub(" ", _PAIR.sub(r" \1 ", text)).splitlines())
    return "\n".join(filter(None, lines))


def words_of(text: str) -> Line:
    """Split at spaces and commas, and between a move number and its move, as in `1.55`."""
    words: Line = []
    for word in text.replace(",", " ").split():
        joined = _JOINED_NUMBER.fullmatch(word)
        words += joined.groups() if joined else [_WHOLE_NUMBER.sub("", word)]
    return words


def as_written(word: str, text: str) -> str:
    """A move of two digits apart, with what the text has between them, as in `2,8`."""
    found = re.search(r"[ ,;|]{1,3}".join(map(re.escape, word.split())), text)
    return found[0] if found else word


def lines_of(text: str) -> list[Line]:
    return [words for line in text.splitlines() if (words := words_of(line))]
