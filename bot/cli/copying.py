"""What `uttt backup`, `uttt restore` and `uttt migrate` share."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar

from sqlalchemy import URL

from bot.cli.terminal import cancel_on_sigterm, progress_bar
from bot.errors import StartupError
from bot.storage import backups, engines
from bot.storage.copying import Progress

T = TypeVar("T")


def run_copy(
    source: URL, target: object, copier: Callable[[Progress], Awaitable[T]], *, backing_up: bool = False
) -> T:
    """SIGTERM cancels it as Ctrl-C does, so that it removes its partial file.

    When `backing_up`, the target is new, so any damage is in the bot's own database.
    """

    async def copy(progress: Progress) -> T:
        cancel_on_sigterm()
        return await copier(progress)

    try:
        with progress_bar() as show:
            return asyncio.run(copy(partial(show, "copying and verifying")))
    except asyncio.CancelledError:
        raise KeyboardInterrupt from None
    except engines.ERRORS as error:
        cause, file = engines.cause_of(error), engines.file_of(source)
        if file and engines.is_damage(error) and backing_up:
            raise StartupError(backups.damage_report(file, cause)) from None
        raise StartupError(f"cannot copy {engines.name_of(source)} to {target} ({cause})") from None


def report(source: URL, target: object, counts: dict[str, int]) -> None:
    games, rows = counts["matches"], sum(counts.values())
    print(f"Copied {engines.name_of(source)} to {target}, and verified it: {games:,} games, {rows:,} rows.")
