"""Reading and writing `.env`."""

import logging
import os
import re
import shutil
from io import StringIO
from json import detect_encoding
from pathlib import Path
from tempfile import TemporaryDirectory

from dotenv import dotenv_values

from bot.errors import StartupError
from uttt.text import UNREADABLE, decode

_INVISIBLE = str.maketrans({"\u200b": None, "\ufeff": None})
# Only the quotes around a value, since one within it may be part of a folder's name.
_CURLY_QUOTES = {
    straight: re.compile(
        rf"(?m)^([^=\n]*=[^\S\n]*)[{straight}{curly}](.*?)[{straight}{curly}](?=[^\S\n]*(#|$))"
    )
    for straight, curly in (('"', "“”„"), ("'", "\u2018’"))
}
_QUOTED_SHARE = re.compile(r'(?m)^[^#=\n]*=[ \t]*"\\\\(?!\\)')  # dotenv would halve its two backslashes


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
        text = decode(path.read_bytes()).translate(_INVISIBLE)
        for straight, pattern in _CURLY_QUOTES.items():
            text = pattern.sub(rf"\1{straight}\2{straight}", text)
        found = dotenv_values(stream=StringIO(text), interpolate=False)
    except OSError as error:
        raise StartupError(f"{path} cannot be read: {error.strerror}") from None
    finally:
        complaints.removeFilter(refuse)
    if "\0" in text or UNREADABLE in str(found):
        raise StartupError(f"{path} cannot be read: save it as UTF-8")
    if None in found.values():
        raise StartupError(f"{path} has a line with no =. Write each setting as NAME=value")
    if not all(re.fullmatch(r"[\w.-]+", name) for name in found):
        raise StartupError(f"{path} has a quote or a sign before an =. Write each setting as NAME=value")
    if _QUOTED_SHARE.search(text) or any(
        character < " " for value in found.values() for character in value or ""
    ):
        raise StartupError(
            f"{path} has a backslash or a line break between double quotes. Leave the quotes out"
        )
    return {name.upper(): value or "" for name, value in found.items()}


def write_setting(path: Path, name: str, value: str) -> None:
    """Set one line, and leave the file to its owner. It is replaced in one step, so it stays whole."""
    file = path.resolve()  # a link stays a link
    try:
        data = file.read_bytes() if file.exists() else b""
        text = data.decode(encoding := detect_encoding(data), "surrogateescape")
        line, ending = f"{name}={value}", "\r\n" if "\r\n" in text else "\n"
        setting = rf"""(?im)^([ \t]*(?:export\s+)?)'?{name}'?[ \t]*=[^\r\n]*?([ \t]+#[^\r\n]*)?(?=\r|$)"""
        text, found = re.subn(setting, lambda old: old[1] + line + (old[2] or ""), text)
        if not found:
            text += (ending if text and not text.endswith("\n") else "") + line + ending
        with TemporaryDirectory(prefix=".env.", dir=file.parent) as folder:
            (draft := Path(folder, file.name)).touch(mode=0o600)
            with draft.open("wb") as written:
                written.write(text.encode(encoding, "surrogateescape"))
                written.flush()
                os.fsync(written.fileno())
            if file.exists() and hasattr(os, "geteuid") and os.geteuid() == 0:
                shutil.chown(draft, file.stat().st_uid, file.stat().st_gid)  # a service may own it
            draft.replace(file)
    except OSError as error:
        raise StartupError(
            f"cannot write {file} ({error.strerror}). Use a folder that you may write to, "
            f"or set the variable {name}."
        ) from None
