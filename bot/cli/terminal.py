"""What the subcommands need of the terminal: progress, input, errors and signals."""

import asyncio
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from tqdm import tqdm

from bot.errors import UsageError

LOG_SECONDS = 10  # between updates, where standard error is not a terminal


@contextmanager
def progress_bar() -> Iterator[Callable[[str, int, int], None]]:
    """Yield `show(step, done, total)`. It draws on standard error, which leaves the output to results."""
    pause = 0.1 if sys.stderr.isatty() else LOG_SECONDS
    with tqdm(delay=pause, mininterval=pause, miniters=0, leave=False) as bar:

        def show(step: str, done: int, total: int) -> None:
            bar.desc, bar.total = step, total
            bar.update(done - bar.n)

        yield show


MAX_LINE_BYTES = 10_000  # a whole game takes 243


def input_lines() -> Iterator[str]:
    """Each line as it arrives, with no byte-order mark. Bytes that are not UTF-8 become U+FFFD."""
    while line := sys.stdin.buffer.readline(MAX_LINE_BYTES + 1):
        if len(line) > MAX_LINE_BYTES:
            raise UsageError(f"a line of input is longer than {MAX_LINE_BYTES} bytes")
        yield line.decode("utf-8-sig", errors="replace").strip()


@contextmanager
def ignoring_keys() -> Iterator[None]:
    """Neither show nor keep what is typed meanwhile, which may be the token again."""
    if sys.platform == "win32" or not os.isatty(0):
        yield
        return
    import termios

    usual, silent = termios.tcgetattr(0), termios.tcgetattr(0)
    silent[3] &= ~termios.ECHO  # the local modes
    termios.tcsetattr(0, termios.TCSANOW, silent)
    try:
        yield
    finally:
        termios.tcsetattr(0, termios.TCSAFLUSH, usual)


def cancel_on_sigterm() -> None:
    """Have SIGTERM cancel the running task, as Ctrl-C does, so that the task can tidy up."""
    task = asyncio.current_task()
    assert task
    with suppress(NotImplementedError, RuntimeError):  # on Windows, or outside the main thread
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)


@contextmanager
def reporting_errors_of(verb: str, file: object) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UsageError(f"cannot {verb} {str(file)!r}: {error.strerror}") from None
