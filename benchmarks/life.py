"""What runs in the bot's own process during a benchmark: `uttt run`, pointed at the stand-in."""

import logging
import os
import re
import signal
import sys
import threading
from contextlib import ExitStack, suppress
from multiprocessing.connection import Connection
from pathlib import Path

from bot.cli import launch, main
from bot.settings import Settings

_TOKEN = "stand-in"  # importing it from the stand-in would bring discord.py in before the compiler has run


def live(port: int, database: Path, parent: Connection) -> None:
    """Serve the stand-in at `port`, and tell `parent` the peak size whenever it asks, until it hangs up."""

    def answer_parent(with_compiler: float) -> None:
        with suppress(EOFError, OSError):
            while parent.recv():
                parent.send(max(with_compiler, peak_megabytes()))
                with_compiler = 0  # it would hide every later figure
        os.kill(os.getpid(), signal.SIGTERM)

    def prepare_and_redirect(settings: Settings) -> bool:
        go_on, with_compiler = prepare(settings), _peak_with_child()
        from benchmarks.standin import redirected

        redirection.enter_context(redirected(port))
        # In a thread, since a swamped event loop is just what a benchmark may find.
        threading.Thread(target=answer_parent, args=[with_compiler], daemon=True).start()
        return go_on

    _use_default_settings(database)
    # A backlog brings a warning for each rate limit and each late edit, which would bury the figures.
    logging.basicConfig(level=logging.ERROR)
    prepare, launch.prepare = launch.prepare, prepare_and_redirect
    with ExitStack() as redirection:
        main(["run"])


def _use_default_settings(database: Path) -> None:
    """Leave behind the developer's own variables and `.env`, but not their cache."""
    ours = {"DISCORD_TOKEN": _TOKEN, "UTTT_DATABASE": database.name, "UTTT_LOG_LEVEL": "error"}
    if cache := os.environ.get("UTTT_CACHE_DIR"):
        ours["UTTT_CACHE_DIR"] = str(Path(cache).expanduser().absolute())
    for name in [name for name in os.environ if name.startswith("UTTT_")]:
        del os.environ[name]
    os.environ.update(ours)
    os.chdir(database.parent)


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
