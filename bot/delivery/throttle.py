"""Limits on the writes that nobody's click asked for."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

AT_ONCE = 8  # a sweep of timeouts must not use up the bot's rate limit
LONGEST_CALL = 40  # seconds; discord.py would sleep through a rate limit for as long as it is told to


class Throttle:
    def __init__(self) -> None:
        self._slots = asyncio.Semaphore(AT_ONCE)

    @asynccontextmanager
    async def slot(self) -> AsyncIterator[None]:
        async with self._slots, asyncio.timeout(LONGEST_CALL):
            yield
