"""What `uttt backup`, `uttt restore` and `uttt migrate` share."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar

from sqlalchemy import URL

from bot.cli.progress import progress_bar
from bot.cli.signals import cancel_on_sigterm
from bot.errors import StartupError
from bot.storage import engines
from bot.storage.copying import Progress

T = TypeVar("T")


def run_copy(source: URL, target: object, copier: Callable[[Progress], Awaitable[T]]) -> T:
    """SIGTERM cancels it as Ctrl-C does, so that it removes its partial file."""

    async def copy(progress: Progress) -> T:
        cancel_on_sigterm()
        return await copier(progress)

    try:
        with progress_bar() as show:
            return asyncio.run(copy(partial(show, "copying and verifying")))
    except asyncio.CancelledError:
        raise KeyboardInterrupt from None
    except engines.ERRORS as error:
        raise StartupError(
            f"cannot copy {engines.name_of(source)} to {target} ({engines.cause_of(error)})"
        ) from None


def report(source: URL, target: object, counts: dict[str, int]) -> None:
    games, rows = counts["matches"], sum(counts.values())
    print(f"Copied {engines.name_of(source)} to {target}, and verified it: {games:,} games, {rows:,} rows.")
