"""A progress bar on standard error, which leaves standard output to the results."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

LOG_SECONDS = 10  # between lines, where standard error is not a terminal


@contextmanager
def progress_bar() -> Iterator[Callable[[str, int, int], None]]:
    """Yield `show(step, done, total)`. A log gets a plain line now and then in place of the bar."""
    console = Console(stderr=True)
    if not console.is_terminal:
        yield _logger()
        return
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=console, transient=True, redirect_stdout=sys.stdout.isatty()) as bar:
        task = bar.add_task("starting", total=None)

        def show(step: str, done: int, total: int) -> None:
            bar.update(task, description=step, completed=done, total=total)

        yield show


def _logger() -> Callable[[str, int, int], None]:
    last = time.perf_counter()

    def log(step: str, done: int, total: int) -> None:
        nonlocal last
        if time.perf_counter() - last >= LOG_SECONDS:
            last = time.perf_counter()
            print(f"{step}: {done:,}/{total:,}", file=sys.stderr, flush=True)

    return log
