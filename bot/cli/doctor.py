"""Checking an installation."""

import asyncio
import errno
import os
import time
from collections.abc import Iterator

from sqlalchemy import func, select

from bot.cli.launch import token_of
from bot.errors import StartupError
from bot.settings import Settings, load_settings
from bot.storage import backups, engines, locks, migrations
from bot.storage.database import explained
from bot.storage.tables import matches
from bot.storage.tenancy import Tenancy
from rendering import render_board
from uttt import Game, Move
from uttt_ai import Engine, warm_up

_WIN_IN_ONE = "51 15 52 25 53 37 79 97 78 85 77 43 31 13 32 23", Move(3, 3)


def examine() -> Iterator[tuple[str, bool, str]]:
    """Each check's name, whether it passed, and what it found."""
    try:
        settings = load_settings()
    except StartupError as error:
        yield "settings", False, str(error)
        return
    yield "settings", True, "all valid"
    for name, check in (
        ("token", _token),
        ("database", _database),
        *([("health port", _health_port)] if settings.health_port else []),
        ("engine", _engine),
        ("pictures", _pictures),
    ):
        try:
            yield name, True, check(settings)
        except StartupError as error:
            yield name, False, str(error)
        except Exception as error:  # naming whatever is broken is this command's job
            yield name, False, engines.cause_of(error)


def _token(settings: Settings) -> str:
    token_of(settings)
    return "set; only `uttt run` can tell whether Discord accepts it"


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
        running = "; a bot is running on it" if file and Tenancy(file).is_taken() else ""
        return f"{engines.name_of(url)}, {asyncio.run(_inspect(settings))}{running}"
    except engines.ERRORS as error:
        raise explained(url, error) from None


async def _inspect(settings: Settings) -> str:
    engine = engines.connect(url := engines.url_of(settings.database), 1)
    try:
        async with engine.connect() as connection:
            format_ = await connection.run_sync(migrations.format_of)
            file = engines.file_of(url)
            if format_ is None:
                if file:
                    backups.require_none_beside(file)
                await locks.begin_writing(connection, locks.NOWHERE)
                await connection.run_sync(migrations.upgrade, migrations.formats()[0])
                await connection.rollback()
                return "empty; its tables will be created at the first start"
            if file and (damage := (await connection.exec_driver_sql("PRAGMA quick_check")).scalar()) != "ok":
                cause = " ".join(str(damage).split())[:100]
                raise StartupError(f"{file} is damaged ({cause}). {backups.how_to_restore(file)}")
            games = await connection.scalar(select(func.count()).select_from(matches))
            await locks.begin_writing(connection, locks.NOWHERE)
            await connection.run_sync(migrations.touch)
            await connection.rollback()
            pending = "" if format_ == migrations.formats()[0] else ", to be upgraded at the next start"
            return f"writable, {games:,} games, format {format_}{pending}"
    finally:
        await engine.dispose()


def _health_port(settings: Settings) -> str:
    address = f"{settings.health_host}:{settings.health_port}"
    try:
        asyncio.run(_listen(settings))
    except OSError as error:
        file = engines.file_of(engines.url_of(settings.database))
        # Without a file to ask, there is no telling whose port it is.
        if error.errno == errno.EADDRINUSE and (file is None or Tenancy(file).is_taken()):
            return f"{address} is in use, as it should be if the bot is running"
        raise StartupError(
            f"cannot listen on {address} ({error.strerror}). Change UTTT_HEALTH_PORT."
        ) from None
    return f"{address} is free"


async def _listen(settings: Settings) -> None:
    (await asyncio.start_server(lambda *_: None, settings.health_host, settings.health_port)).close()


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
