"""The bot in a process of its own, so that its memory and processor time are not the stand-in's."""

import asyncio
import logging
import multiprocessing
import re
import sys
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from multiprocessing.connection import Connection
from pathlib import Path

from bot.cli.bench.seats import PATIENCE
from bot.cli.bench.standin import TOKEN, StandIn, redirected
from bot.client import Bot
from bot.settings import Settings

STOP_WITHIN = 10  # seconds, as under Docker


@asynccontextmanager
async def running_bot(discord: StandIn, database: Path) -> AsyncIterator[Callable[[], float]]:
    """Run a bot with the default settings until it has connected. Yields a way to ask its peak size in MB."""
    processes = multiprocessing.get_context("spawn")
    ours, theirs = processes.Pipe()
    process = processes.Process(target=_live, args=(discord.port, str(database), theirs))
    sessions = len(discord.gateway.identified)
    process.start()
    theirs.close()

    def peak_megabytes() -> float:
        ours.send("memory")
        return float(ours.recv())

    try:
        await discord.until(lambda: discord.gateway.identified[sessions:] or not process.is_alive(), PATIENCE)
        if not process.is_alive():
            raise RuntimeError("The bot stopped before it had connected.")
        yield peak_megabytes
    finally:
        ours.close()  # which tells the bot to stop, as this process's death would
        await asyncio.to_thread(process.join, STOP_WITHIN)
        process.kill()
        process.join()


def _live(port: int, database: str, parent: Connection) -> None:
    # A backlog brings a warning for each rate limit and each late edit, which would bury the figures.
    logging.basicConfig(level=logging.ERROR)
    with redirected(port), suppress(KeyboardInterrupt):
        asyncio.run(_serve(Bot(Settings(database=database)), parent))


async def _serve(bot: Bot, parent: Connection) -> None:
    loop, serving = asyncio.get_running_loop(), asyncio.current_task()
    assert serving

    def answer_parent() -> None:
        with suppress(EOFError, OSError):
            while parent.recv():
                parent.send(_peak_megabytes())
        loop.call_soon_threadsafe(serving.cancel)

    # In a thread, since a swamped event loop is just what a benchmark may find.
    threading.Thread(target=answer_parent, daemon=True).start()
    try:
        with suppress(asyncio.CancelledError):
            await bot.db.open()
            await bot.start(TOKEN)
    finally:
        await bot.close()


def _peak_megabytes() -> float:
    if sys.platform == "linux":
        # There `getrusage` would count the parent's size at the time of the fork.
        return int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0]) * 1024 / 1e6
    import resource  # not on Windows

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
