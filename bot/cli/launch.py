"""Starting the bot's process. Only light modules are imported until the AI has been compiled."""

import asyncio
import logging
import os
import threading

from bot.cli.terminal import cancel_on_sigterm
from bot.cli.tokens import token_of
from bot.memory import return_what_is_freed
from bot.settings import Settings, load_settings
from uttt_ai import precompile

STOP_WITHIN = 9  # seconds; Docker waits 10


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
    if not prepare(settings):
        return
    from bot.cli.serving import serve
    from bot.client import Bot

    # A locked database or the compiler can hold a thread for longer than a host waits, and Python
    # would wait for that thread. Nothing is lost by leaving.
    watchdog = threading.Timer(STOP_WITHIN, os._exit, [0])
    watchdog.daemon = True
    try:
        asyncio.run(serve(Bot(settings, adopt=adopt), token, watchdog.start))
    finally:
        watchdog.cancel()


def prepare(settings: Settings) -> bool:
    """Fit the process to a small host, before the bot is imported. Return False if SIGTERM came meanwhile."""

    async def compile_ai() -> None:
        cancel_on_sigterm()
        log.info("Compiling the AI, which can take a minute. Later starts skip this.")
        await precompile.precompile()

    return_what_is_freed()
    settings.export_cache_dir()
    try:
        if precompile.is_needed():
            asyncio.run(compile_ai())
    except asyncio.CancelledError:
        return False
    return True
