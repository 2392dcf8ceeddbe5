"""Running the bot against Discord, with one clear message for each way that a start can fail."""

import asyncio
import logging
import os
import signal
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import aiohttp
import discord

from bot.client import Bot
from bot.errors import StartupError
from bot.settings import Settings, load_settings

STOP_WITHIN = 9  # seconds; Docker waits 10
_WHERE_TO_GET_ONE = (
    "Copy it from the Bot page of your application at https://discord.com/developers/applications"
)
_CLOSE_CODES = {
    4004: f"Discord refused DISCORD_TOKEN. {_WHERE_TO_GET_ONE}",
    4010: "Discord refused the number of shards. Set UTTT_SHARDS=0 to let it choose.",
    4011: "The bot is in too many servers for its shards. Set UTTT_SHARDS=0 to let Discord choose.",
}


class _Masking(logging.Formatter):
    def __init__(self, secret: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._secret = secret

    def format(self, record: logging.LogRecord) -> str:
        return super().format(record).replace(self._secret, "[token]")


def launch(*, adopt: bool = False) -> None:
    settings = load_settings()
    token = token_of(settings)
    handler = logging.StreamHandler()
    handler.setFormatter(_Masking(token))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    # Only ours: at lower levels the libraries log interaction tokens and what people typed.
    logging.getLogger("bot").setLevel(settings.log_level.upper())
    # A locked database or the compiler can hold a thread for longer than a host waits, and Python
    # would wait for that thread. Nothing is lost by leaving.
    watchdog = threading.Timer(STOP_WITHIN, os._exit, [0])
    watchdog.daemon = True
    try:
        asyncio.run(serve(Bot(settings, adopt=adopt), token, watchdog.start))
    finally:
        watchdog.cancel()


def token_of(settings: Settings) -> str:
    if settings.token is None:
        hint = " There is a .env.txt here: rename it to .env." if Path(".env.txt").exists() else ""
        raise StartupError(
            f"DISCORD_TOKEN is not set. {_WHERE_TO_GET_ONE} and put it in .env, "
            f"or try `uttt demo`, which needs none.{hint}"
        )
    token = settings.token.get_secret_value().removeprefix("Bot ").strip()
    if not (token.isascii() and token.isprintable()) or " " in token:
        raise StartupError(f"DISCORD_TOKEN has a space or a stray character in it. {_WHERE_TO_GET_ONE}")
    return token


async def serve(bot: Bot, token: str, on_stop: Callable[[], None]) -> None:
    """Run until a signal arrives, or raise `StartupError`."""
    serving = asyncio.current_task()
    assert serving
    with suppress(NotImplementedError, RuntimeError):  # on Windows, or outside the main thread
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, serving.cancel)
    try:
        await bot.db.open(upgrade=False)  # which application is asking is known only after the login
        await bot.start(token)
    except asyncio.CancelledError:
        logging.getLogger(__name__).info("Stopping")
    except discord.LoginFailure:
        raise StartupError(_CLOSE_CODES[4004]) from None
    except discord.ConnectionClosed as error:
        raise StartupError(
            _CLOSE_CODES.get(error.code, f"Discord closed the connection ({error.code}).")
        ) from None
    except (discord.HTTPException, discord.GatewayNotFound, aiohttp.ClientError, OSError) as error:
        cause = str(error).replace(token, "[token]") or type(error).__name__
        raise StartupError(f"cannot reach Discord ({cause}). Check the connection and try again.") from None
    finally:
        on_stop()
        await bot.close()
