"""What `uttt backup` and `uttt migrate` share."""

import asyncio
from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any

from sqlalchemy import URL

from bot.cli.progress import progress_bar
from bot.errors import StartupError
from bot.settings import load_settings
from bot.storage import engines
from bot.storage.copying import Progress

Copier = Callable[[URL, Progress], Coroutine[Any, Any, dict[str, int]]]


def copy_the_database(copier: Copier, target: str, source: str | None = None) -> None:
    url = engines.url_of(source or load_settings().database)
    try:
        with progress_bar() as show:
            counts = asyncio.run(copier(url, partial(show, "copying and verifying")))
    except engines.ERRORS as error:
        raise StartupError(
            f"cannot copy {engines.name_of(url)} to {target} ({engines.cause_of(error)})"
        ) from None
    games, rows = counts["matches"], sum(counts.values())
    print(f"Copied {engines.name_of(url)} to {target}, and verified it: {games:,} games, {rows:,} rows.")
