"""Telling a bot's token from the other values that Discord's portal shows."""

import re
from pathlib import Path

from bot.errors import StartupError
from bot.settings import WHERE_TO_GET_A_TOKEN, Settings

_OTHER_VALUES = {
    r"\d{15,22}": "the Application ID",
    r"[0-9a-f]{64}": "the Public Key",
    r"[\w-]{32}": "the Client Secret, from the OAuth2 page",
    r"https?://.*": "a link",
}


def checked(text: str, name: str) -> str:
    """Return the token in `text`, or raise `StartupError`. That calls it `name`, and never quotes it."""
    token = text.strip().strip("\"'").removeprefix("Bot ").strip(" <>")
    if not (token.isascii() and token.isprintable()) or " " in token:
        raise StartupError(f"{name} has a space or a stray character in it. {WHERE_TO_GET_A_TOKEN}")
    for pattern, value in _OTHER_VALUES.items():
        if re.fullmatch(pattern, token):
            raise StartupError(f"{name} is {value}, and not the bot's token. {WHERE_TO_GET_A_TOKEN}")
    return token


def token_of(settings: Settings) -> str:
    if settings.token is None:
        hint = " There is a .env.txt here: rename it to .env." if Path(".env.txt").exists() else ""
        raise StartupError(
            "DISCORD_TOKEN is not set. Run `uttt setup`, or set that variable where there is no terminal. "
            f"`uttt demo` needs no token.{hint}"
        )
    return checked(settings.token.get_secret_value(), "DISCORD_TOKEN")
