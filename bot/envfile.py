"""Reading `.env`."""

import logging
from io import StringIO
from pathlib import Path

from dotenv import dotenv_values

from bot.errors import StartupError
from uttt.text import UNREADABLE, decode

_STRAIGHTENED = str.maketrans({"“": '"', "”": '"', "\u2018": "'", "’": "'", "\u200b": None, "\ufeff": None})


def read_env_file(path: Path) -> dict[str, str]:
    """Return the file's settings by upper-case name, or none if it does not exist.

    Errors never quote the file, since any part of it may be the token.
    """

    def refuse(record: logging.LogRecord) -> bool:
        raise StartupError(
            f"{path} has a line that is not NAME=value, or an unclosed quote: {record.getMessage()}"
        )

    if not path.is_file():
        return {}
    # dotenv passes over a broken line, and tells only its log.
    (complaints := logging.getLogger("dotenv.main")).addFilter(refuse)
    try:
        text = decode(path.read_bytes()).translate(_STRAIGHTENED)
        found = dotenv_values(stream=StringIO(text), interpolate=False)
    except OSError as error:
        raise StartupError(f"{path} cannot be read: {error.strerror}") from None
    finally:
        complaints.removeFilter(refuse)
    if "\0" in text or UNREADABLE in str(found):
        raise StartupError(f"{path} cannot be read: save it as UTF-8")
    if None in found.values():
        raise StartupError(f"{path} has a line with no =. Write each setting as NAME=value")
    if any(character < " " for value in found.values() for character in value or ""):
        raise StartupError(
            f"{path} has a backslash or a line break between double quotes. Leave the quotes out"
        )
    return {name.upper(): value or "" for name, value in found.items()}
