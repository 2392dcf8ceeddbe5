"""What runs in the bot's own process during a benchmark. It starts as `uttt run` does."""

import asyncio
import logging
import os
import re
import signal
import sys
import threading
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path

from bot.cli.launch import prepare
from bot.settings import Settings


def live(port: int, database: str, parent: Connection) -> None:
    """Serve the stand-in at `port`, and tell `parent` the peak size whenever it asks, until it hangs up."""

    def answer_parent() -> None:
        with suppress(EOFError, OSError):
            # Only the first answer counts the compiler, which would hide every later figure.
            at_start = with_compiler
            while parent.recv():
                parent.send(max(at_start, peak_megabytes()))
                at_start = 0
        os.kill(os.getpid(), signal.SIGTERM)

    # A backlog brings a warning for each rate limit and each late edit, which would bury the figures.
    logging.basicConfig(level=logging.ERROR)
    with suppress(KeyboardInterrupt):
        if not prepare(settings := Settings(database=database)):
            return
        with_compiler = _peak_with_child()
        from benchmarks.standin import TOKEN, redirected
        from bot.cli.serving import serve
        from bot.client import Bot

        # In a thread, since a swamped event loop is just what a benchmark may find.
        threading.Thread(target=answer_parent, daemon=True).start()
        with redirected(port):
            asyncio.run(serve(Bot(settings), TOKEN, lambda: None))


def peak_megabytes() -> float:
    """Return the most that this process has had resident."""
    if sys.platform == "linux":
        # There `getrusage` would count the parent's size at the time of the fork.
        return _megabytes(int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0]))
    import resource  # not on Windows

    return _megabytes(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)


def _peak_with_child() -> float:
    """Add the peak of a child that has ended to ours. The libraries that both had are counted twice."""
    if sys.platform == "win32":  # where only the benchmarks that ask for no size are run
        return 0
    import resource

    return peak_megabytes() + _megabytes(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)


def _megabytes(size: int) -> float:
    """macOS counts in bytes, and Linux in blocks of 1,024."""
    return size * (1 if sys.platform == "darwin" else 1024) / 1e6
