"""Reading `.env` as people and Windows editors really save it."""

import codecs
from io import StringIO
from pathlib import Path

from dotenv.parser import parse_stream

from bot.errors import StartupError

_STRAIGHTENED = str.maketrans({"“": '"', "”": '"', "\u2018": "'", "’": "'", "\u200b": None, "\ufeff": None})
# dotenv reads the \n in "C:\new\uttt.db" as a line break, so backslashes cross it in disguise.
_BACKSLASH = "\ue000"


def read_env_file(path: Path) -> dict[str, str]:
    """The file's settings by upper-case name; none if it does not exist.

    Errors give a line's number and never its text, which may hold the token.
    """
    if not path.is_file():
        return {}
    try:
        text = _decode(path.read_bytes())
    except (OSError, UnicodeError) as error:
        cause = error.strerror if isinstance(error, OSError) else "save it as UTF-8"
        raise StartupError(f"{path} cannot be read: {cause}") from None
    settings: dict[str, str] = {}
    for number, line in enumerate(text.translate(_STRAIGHTENED).splitlines(), start=1):
        for binding in parse_stream(StringIO(line.strip().replace("\\", _BACKSLASH))):
            if binding.error or (binding.key and binding.value is None):
                raise StartupError(f"line {number} of {path} is not NAME=value, or has an unclosed quote")
            if binding.key and binding.value is not None:
                settings[binding.key.upper()] = binding.value.replace(_BACKSLASH, "\\")
    return settings


def _decode(raw: bytes) -> str:
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return raw.decode("utf-16")
    if b"\0" in raw:
        return raw.decode("utf-16-be" if raw.startswith(b"\0") else "utf-16-le")
    try:
        return raw.decode("utf-8")
    except UnicodeDecodeError:
        return raw.decode("cp1252")
