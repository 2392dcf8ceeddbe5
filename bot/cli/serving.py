"""Running the bot against Discord, with one clear message for each way that a start can fail."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial

import aiohttp
import discord

from bot.cli.portal import unreachable, wrong_token
from bot.cli.terminal import cancel_on_sigterm
from bot.client import Bot
from bot.errors import StartupError, TryAgainError

log = logging.getLogger(__name__)

FIRST_WAIT, MAX_WAITS = 1.0, 8  # seconds, doubled each time, which makes about four minutes
_CLOSE_CODES = {
    4004: str(wrong_token()),
    4010: "Discord refused the number of shards. Set UTTT_SHARDS=0 to let it choose.",
    4011: "The bot is in too many servers for its shards. Set UTTT_SHARDS=0 to let Discord choose.",
}


async def serve(bot: Bot, token: str, on_stop: Callable[[], None]) -> None:
    """Run until a signal arrives, or raise `StartupError`."""
    cancel_on_sigterm()
    try:
        # Which application is asking is known only after the login, so the upgrade waits for that.
        check_database = partial(bot.db.open, upgrade=False, alone=True)
        await _wait_for(check_database, may_repeat=lambda: not bot.db.file)
        await _wait_for(partial(_start, bot, token), may_repeat=lambda: bot.user is None)
    except asyncio.CancelledError:
        log.info("Stopping")
    finally:
        on_stop()
        await bot.close()


async def _wait_for(attempt: Callable[[], Awaitable[None]], may_repeat: Callable[[], bool]) -> None:
    """A machine that has just booted may have no network yet."""
    for waits in range(MAX_WAITS):
        try:
            return await attempt()
        except TryAgainError as error:
            if not may_repeat():
                raise
            log.warning("Waiting %.0f s: %s", FIRST_WAIT * 2**waits, error)
            await asyncio.sleep(FIRST_WAIT * 2**waits)
    return await attempt()


async def _start(bot: Bot, token: str) -> None:
    """Until Discord has named the bot's user, nothing has begun, and so this may be called again."""
    # Each login opens a session, and would leave that of a failed one open. Its connector closes with it.
    await bot.http.close()
    bot.http.connector = discord.utils.MISSING
    try:
        await bot.start(token)
    except discord.LoginFailure:
        raise wrong_token() from None
    except discord.ConnectionClosed as error:
        if error.code in _CLOSE_CODES:
            raise StartupError(_CLOSE_CODES[error.code]) from None
        raise TryAgainError(f"Discord closed the connection ({error.code}).") from None
    except (discord.HTTPException, discord.GatewayNotFound, aiohttp.ClientError, OSError) as error:
        raise unreachable(error, token) from None
