"""Reading `.env` as people and Windows editors really save it."""

from io import StringIO
from pathlib import Path

from dotenv.parser import parse_stream

from bot.errors import StartupError
from uttt.text import decode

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
        text = decode(path.read_bytes(), "cp1252")
    except OSError as error:
        raise StartupError(f"{path} cannot be read: {error.strerror}") from None
    if text is None:
        raise StartupError(f"{path} cannot be read: save it as UTF-8")
    settings: dict[str, str] = {}
    for number, line in enumerate(text.translate(_STRAIGHTENED).splitlines(), start=1):
        for binding in parse_stream(StringIO(line.strip().replace("\\", _BACKSLASH))):
            if binding.error or (binding.key and binding.value is None):
                raise StartupError(f"line {number} of {path} is not NAME=value, or has an unclosed quote")
            if binding.key and binding.value is not None:
                settings[binding.key.upper()] = binding.value.replace(_BACKSLASH, "\\")
    return settings
