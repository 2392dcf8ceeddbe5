"""Running the bot against Discord, with one clear message for each way that a start can fail."""

import asyncio
import logging
import os
import re
import signal
import threading
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from pathlib import Path

import aiohttp
import discord

from bot.client import Bot
from bot.errors import StartupError, TryAgainError
from bot.settings import Settings, load_settings

FIRST_WAIT, MOST_WAITS = 1.0, 8  # seconds, doubled each time, which makes about four minutes
PROBE_PATIENCE = 20
STOP_WITHIN = 9  # seconds; Docker waits 10
_WHERE_TO_GET_ONE = (
    "Copy it from the Bot page of your application at https://discord.com/developers/applications"
)
_CLOSE_CODES = {
    4004: f"Discord refused DISCORD_TOKEN. {_WHERE_TO_GET_ONE}",
    4010: "Discord refused the number of shards. Set UTTT_SHARDS=0 to let it choose.",
    4011: "The bot is in too many servers for its shards. Set UTTT_SHARDS=0 to let Discord choose.",
}


log = logging.getLogger(__name__)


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
    token = settings.token.get_secret_value().removeprefix("Bot ").strip(" <>")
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
        # Which application is asking is known only after the login, so the upgrade waits for that.
        check_database = partial(bot.db.open, upgrade=False, alone=True)
        await (check_database() if bot.db.file else _wait_for(check_database))
        await _wait_for(partial(_probe_discord, bot.http.proxy, token))
        await bot.start(token)
    except asyncio.CancelledError:
        log.info("Stopping")
    except discord.LoginFailure:
        raise StartupError(_CLOSE_CODES[4004]) from None
    except discord.ConnectionClosed as error:
        if error.code in _CLOSE_CODES:
            raise StartupError(_CLOSE_CODES[error.code]) from None
        raise TryAgainError(f"Discord closed the connection ({error.code}).") from None
    except (discord.HTTPException, discord.GatewayNotFound, aiohttp.ClientError, OSError) as error:
        raise _unreachable(error, token) from None
    finally:
        on_stop()
        await bot.close()


async def _wait_for(check: Callable[[], Awaitable[None]]) -> None:
    """A machine that has just booted may have no network yet."""
    for waits in range(MOST_WAITS):
        try:
            return await check()
        except TryAgainError as error:
            log.warning("Waiting %.0f s: %s", FIRST_WAIT * 2**waits, error)
            await asyncio.sleep(FIRST_WAIT * 2**waits)
    return await check()


async def _probe_discord(proxy: str | None, token: str) -> None:
    """This route needs no token, so asking again and again does not count against the bot."""
    try:
        async with (
            aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(PROBE_PATIENCE)) as http,
            http.get(f"{discord.http.Route.BASE}/gateway", proxy=proxy) as response,
        ):
            if response.status >= HTTPStatus.INTERNAL_SERVER_ERROR:
                response.raise_for_status()
    except (aiohttp.ClientError, OSError) as error:
        raise _unreachable(error, token) from None


def _unreachable(error: Exception, token: str) -> StartupError:
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        return StartupError(
            f"Discord's certificate is not trusted here ({error.certificate_error}). On macOS, run "
            "`Install Certificates.command` in Python's folder. Elsewhere, check the system's date, and "
            "install ca-certificates or set SSL_CERT_FILE."
        )
    # A proxy's URL may hold a password.
    cause = re.sub(r"//[^/\s]+@", "//", str(error)).replace(token, "[token]") or type(error).__name__
    return TryAgainError(f"cannot reach Discord ({cause}). Check the connection, or set HTTPS_PROXY.")
