"""Checking an installation."""

import asyncio
import os
import time
from collections.abc import Iterator
from itertools import chain

from sqlalchemy import URL, func, select

from bot.cli.online import Online
from bot.cli.tokens import token_of
from bot.errors import StartupError
from bot.settings import Settings, load_settings
from bot.storage import backups, engines, locks, migrations
from bot.storage.database import begin_opening, explained
from bot.storage.locks import DatabaseLock
from bot.storage.schema import matches
from bot.workers.health import PortTakenError, listen
from rendering import render_board
from uttt import Game, Move
from uttt_ai import Engine, warm_up

_WIN_IN_ONE = "51 15 52 25 53 37 79 97 78 85 77 43 31 13 32 23", Move(3, 3)


def examine(*, online: bool) -> Iterator[tuple[str, bool, str]]:
    """Each check's name, whether it passed, and what it found."""
    try:
        settings = load_settings()
    except StartupError as error:
        yield "settings", False, str(error)
        return
    yield "settings", True, "all valid"
    local = (
        ("database", _database),
        *([("health port", _health_port)] if settings.health_port else []),
        ("engine", _engine),
        ("pictures", _pictures),
    )
    for name, check in chain(Online().checks() if online else [("token", _token)], local):
        try:
            yield name, True, check(settings)
        except StartupError as error:
            yield name, False, str(error)
        except Exception as error:  # naming whatever is broken is this command's job
            yield name, False, engines.cause_of(error)


def _token(settings: Settings) -> str:
    token_of(settings)
    return "set; `uttt doctor --online` tells whether Discord accepts it"


def _database(settings: Settings) -> str:
    url = engines.url_of(settings.database)
    file = engines.file_of(url)
    if file and not file.exists():
        backups.require_none_beside(file)
        folder = next(parent for parent in file.parents if parent.exists())
        if not (folder.is_dir() and os.access(folder, os.W_OK)):
            raise StartupError(f"{file} cannot be created, since {folder} is not a writable folder")
        return f"{file} will be created at the first start"
    try:
        running = "; a bot is running on it" if file and DatabaseLock(file).is_taken() else ""
        return f"{engines.name_of(url)}, {asyncio.run(_inspect(url))}{running}"
    except engines.ERRORS as error:
        raise explained(url, error) from None


async def _inspect(url: URL) -> str:
    engine, newest = engines.connect(url, 1), migrations.formats()[0]
    try:
        async with engine.connect() as connection:
            if (format_ := await begin_opening(connection, locks.NOWHERE)) is None:
                await connection.run_sync(migrations.upgrade, newest)
            await connection.rollback()
            if format_ is None:
                return "empty; its tables will be created at the first start"
            # A start skips this, since it reads the whole file.
            file = engines.file_of(url)
            if file and (damage := (await connection.exec_driver_sql("PRAGMA quick_check")).scalar()) != "ok":
                raise StartupError(backups.damage_report(file, " ".join(str(damage).split())[:100]))
            games = await connection.scalar(select(func.count()).select_from(matches))
            pending = "" if format_ == newest else ", to be upgraded at the next start"
            return f"writable, {games:,} game{'s' * (games != 1)}, format {format_}{pending}"
    finally:
        await engine.dispose()


def _health_port(settings: Settings) -> str:
    async def try_listening() -> None:
        await (await listen(settings)).cleanup()

    address = f"{settings.health_host}:{settings.health_port}"
    try:
        asyncio.run(try_listening())
    except PortTakenError:
        file = engines.file_of(engines.url_of(settings.database))
        # Without a file to ask, there is no telling whose port it is.
        if file and not DatabaseLock(file).is_taken():
            raise
        return f"{address} is in use, as it should be if the bot is running"
    return f"{address} is free"


def _engine(settings: Settings) -> str:
    settings.export_cache_dir()
    began = time.perf_counter()
    warm_up()
    loading = time.perf_counter() - began
    engine, (moves, winning) = Engine(table_mb=settings.table_mb, threads=settings.threads), _WIN_IN_ONE
    if engine.analyse(Game.from_moves(moves).position, movetime_ms=1000).best != winning:
        raise StartupError("it misses a win in one. Empty its cache folder (UTTT_CACHE_DIR) and try again.")
    depth = engine.analyse(Game.from_moves("55").position, movetime_ms=100).depth
    return f"loaded in {loading:.1f} s; looks {depth} moves ahead in 0.1 s"


def _pictures(settings: Settings) -> str:
    return f"a board is {len(render_board(Game.from_moves(_WIN_IN_ONE[0]).position)) / 1000:.0f} kB"
