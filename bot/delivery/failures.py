"""What each way of failing to write to Discord means for us."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from enum import Enum

import aiohttp
import discord

from bot.discord_internals import end_global_wait
from bot.model.retries import RETRIES_OF_A_REFUSAL

DISCORD_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)
LONGEST_CALL = 15  # seconds; discord.py would sleep through a rate limit for as long as it is told to


class Failure(Enum):
    """The values are the `kind` of `uttt_failed_edits_total`."""

    TRANSIENT = "passing"  # try again later
    MESSAGE_GONE = "message_gone"
    MESSAGE_FROZEN = "message_frozen"  # a new message will work
    CHANNEL_REFUSED = "channel_refused"
    CHANNEL_GONE = "channel_gone"  # deleted, locked, or hidden from the bot
    TOKEN_DEAD = "token_dead"
    OUR_FAULT = "our_fault"  # Discord does not take this request, though it may take the message another way


UNKNOWN_CHANNEL, MISSING_ACCESS, ARCHIVED_THREAD, LOCKED_THREAD = 10003, 50001, 50083, 160005
_BY_CODE = {
    UNKNOWN_CHANNEL: Failure.CHANNEL_GONE,
    10008: Failure.MESSAGE_GONE,
    10015: Failure.TOKEN_DEAD,  # unknown webhook
    10062: Failure.TOKEN_DEAD,  # unknown interaction
    30046: Failure.MESSAGE_FROZEN,  # too many edits of old messages
    40003: Failure.TRANSIENT,  # DMs opened too fast, which comes as a 403
    40060: Failure.TOKEN_DEAD,  # answered already
    40094: Failure.TOKEN_DEAD,  # no follow-ups left
    MISSING_ACCESS: Failure.CHANNEL_GONE,
    50005: Failure.MESSAGE_FROZEN,  # written by the application that had this database before
    50027: Failure.TOKEN_DEAD,  # invalid webhook token
    ARCHIVED_THREAD: Failure.MESSAGE_FROZEN,
    LOCKED_THREAD: Failure.CHANNEL_GONE,
    200000: Failure.CHANNEL_REFUSED,  # blocked by AutoMod
}


_NO_DMS = (10013, 50007, 50278)  # unknown user, DMs closed, no server in common
_LACKING_PERMISSION = (0, MISSING_ACCESS, 50013)  # 0 gives no reason, and the last is missing permissions


def classify(error: Exception, *, sending: bool = False) -> Failure:
    """`sending` says that the request was for a new message."""
    if not isinstance(error, discord.HTTPException):
        return Failure.TRANSIENT
    if sending and error.code == ARCHIVED_THREAD:
        return Failure.CHANNEL_GONE  # a new message reopens an archived thread, unless it is locked too
    if error.code in _BY_CODE:
        return _BY_CODE[error.code]
    if error.status in (401, 403, 404):
        return Failure.CHANNEL_REFUSED
    return Failure.TRANSIENT if error.status == 429 or error.status >= 500 else Failure.OUR_FAULT


def is_worth_retrying(error: Exception, retries: int) -> bool:
    """Whether to try a request again that has failed, after it has been tried again `retries` times."""
    if classify(error) is Failure.TRANSIENT:
        return True
    return is_lack_of_permission(error) and retries < RETRIES_OF_A_REFUSAL


def is_deleted_channel(error: Exception | None) -> bool:
    """It is the only word of a deletion that happened while the bot was down."""
    return isinstance(error, discord.HTTPException) and error.code == UNKNOWN_CHANNEL


def is_closed_to_dms(error: Exception) -> bool:
    """Whether the person takes no DM from the bot, which lasts until they change that."""
    return isinstance(error, discord.HTTPException) and error.code in _NO_DMS


def is_lack_of_permission(error: Exception | None) -> bool:
    """Whether it is a refusal that a server's managers can lift at any moment."""
    return isinstance(error, discord.Forbidden) and error.code in _LACKING_PERMISSION


@asynccontextmanager
async def bounded(client: discord.Client, timeout: float | None = None) -> AsyncIterator[None]:
    """Give up on the requests of this block after `timeout` or `LONGEST_CALL`, with a `TimeoutError`."""
    try:
        async with asyncio.timeout(timeout or LONGEST_CALL):
            yield
    except TimeoutError:
        end_global_wait(client)
        raise
