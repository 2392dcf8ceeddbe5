"""The bot in a process of its own, so that its memory and processor time are not the stand-in's."""

import asyncio
import multiprocessing
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path

from benchmarks.life import live
from benchmarks.seats import TIMEOUT
from benchmarks.standin import StandIn

STOP_WITHIN = 10  # seconds, as under Docker


@asynccontextmanager
async def running_bot(discord: StandIn, database: Path) -> AsyncIterator[Callable[[], float]]:
    """Run a bot with the default settings until it has connected. Yields a way to ask its peak size in MB."""
    processes = multiprocessing.get_context("spawn")
    ours, theirs = processes.Pipe()
    process = processes.Process(target=live, args=(discord.port, database, theirs))
    sessions = len(discord.gateway.identified)
    process.start()
    theirs.close()

    def peak_megabytes() -> float:
        ours.send("memory")
        return float(ours.recv())

    try:
        await discord.until(lambda: discord.gateway.identified[sessions:] or not process.is_alive(), TIMEOUT)
        if not process.is_alive():
            raise RuntimeError("The bot stopped before it had connected.")
        yield peak_megabytes
    finally:
        ours.close()  # which tells the bot to stop, as this process's death would
        await asyncio.to_thread(process.join, STOP_WITHIN)
        process.kill()
        process.join()
