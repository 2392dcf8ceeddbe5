"""Stopping work in the background."""

import asyncio
from contextlib import suppress

from bot.jobs import cancel_all


async def test_a_task_that_swallows_a_cancellation_still_ends():
    async def stubborn():
        with suppress(asyncio.CancelledError):
            await asyncio.Event().wait()
        await asyncio.Event().wait()

    task = asyncio.create_task(stubborn())
    await asyncio.sleep(0)
    await asyncio.wait_for(cancel_all(task, None), 30)
    assert task.cancelled()
