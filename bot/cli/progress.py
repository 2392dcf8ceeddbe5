"""A progress bar on standard error, which leaves standard output to the results."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tqdm import tqdm

LOG_SECONDS = 10  # between updates, where standard error is not a terminal


@contextmanager
def progress_bar() -> Iterator[Callable[[str, int, int], None]]:
    """Yield `show(step, done, total)`."""
    pause = 0.1 if sys.stderr.isatty() else LOG_SECONDS
    with tqdm(delay=pause, mininterval=pause, miniters=0, leave=False) as bar:

        def show(step: str, done: int, total: int) -> None:
            bar.desc, bar.total = step, total
            bar.update(done - bar.n)

        yield show
