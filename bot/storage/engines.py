"""Connecting to SQLite or PostgreSQL."""

import json
import re
import sqlite3
import ssl
import stat
from contextlib import suppress
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from sqlalchemy import URL, make_url
from sqlalchemy.event import listens_for
from sqlalchemy.exc import ArgumentError, DBAPIError, SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.errors import StartupError
from bot.storage import postgres, sqlite


class DatabaseError(Exception):
    """A transaction failed. The drivers' own errors cannot all be told from Discord's."""


LOCK_TIMEOUT = 20  # seconds
ANSWER_TIMEOUT = LOCK_TIMEOUT + 10  # after which a silent connection is taken for dead
ERRORS: tuple[type[Exception], ...] = (DatabaseError, OSError, SQLAlchemyError, sqlite3.Error)
_UNREACHABLE: tuple[type[Exception], ...] = (OSError,)
with suppress(ImportError):
    from asyncpg import CannotConnectNowError, InterfaceError, PostgresError, TooManyConnectionsError

    ERRORS += (InterfaceError, PostgresError)  # raised as they are while connecting
    _UNREACHABLE += (CannotConnectNowError, TooManyConnectionsError)
SQLITE_ENDINGS = ("", "-wal", "-shm")  # of the files that make up one database
OLDEST_SQLITE = 3, 35  # the first with RETURNING
# Keywords as libpq takes them, a mistyped URL, or a variable that nothing has expanded.
_NOT_A_PATH = re.compile(
    r"(^|[\s;])(host|server|dbname|user|password)\s*=|^postgres\w*:|:(?![/\\]).*@|^\$|\$\{", re.IGNORECASE
)
_FORMS = "UTTT_DATABASE must be a file path, a sqlite:/// URL or a postgresql:// URL"

_PRAGMAS = (
    f"busy_timeout = {LOCK_TIMEOUT * 1000}",
    "synchronous = FULL",  # a move that was shown must survive a power cut
    "fullfsync = ON",  # or on macOS it would only reach the drive's own cache
    "secure_delete = ON",  # so that /forgetme leaves nothing in free pages
)


def url_of(location: str) -> URL:
    """Read a file path, or a `sqlite:///` or `postgresql://` URL."""
    if "://" in location:
        try:
            url = make_url(location)
            backend = url.get_backend_name()
        except (ArgumentError, ValueError):
            backend = None
        if backend in ("postgres", "postgresql"):
            if not find_spec("asyncpg"):
                raise StartupError(
                    'PostgreSQL needs its extra. In the project\'s folder: pip install ".[postgres]"'
                )
            if "@" in f"{url.host}{url.database}":
                raise StartupError("write the @ in the database's password as %40")
            return url.set(drivername="postgresql+asyncpg")
        if backend != "sqlite":
            raise StartupError(_FORMS)  # what was given is not repeated, since it may hold a password
        location = url.database or ":memory:"
    elif _NOT_A_PATH.search(location):
        raise StartupError(f"{_FORMS}, as in postgresql://USER:PASSWORD@HOST/NAME")
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise StartupError(
            f"this Python has SQLite {sqlite3.sqlite_version}, and the bot needs 3.35 or later. "
            "Use a newer Python or system, or PostgreSQL."
        )
    if location == ":memory:":
        raise StartupError("the database must be a file: one in memory would lose every game")
    return URL.create("sqlite+aiosqlite", database=str(Path(location).expanduser().resolve()))


def file_of(url: URL) -> Path | None:
    return Path(url.database or "") if url.get_backend_name() == "sqlite" else None


def name_of(url: URL) -> str:
    """For messages, so without the password."""
    return str(
        file_of(url) or url.set(drivername="postgresql", query={}).render_as_string(hide_password=True)
    )


def cause_of(error: Exception) -> str:
    if isinstance(error, DBAPIError):
        return str(error.orig).partition("\n")[0]
    if isinstance(error, PermissionError) and error.filename:
        return f"{error.strerror}: {error.filename}"
    return getattr(error, "strerror", None) or str(error) or type(error).__name__


def is_unreachable(error: Exception) -> bool:
    """Whether a server could not be reached, as opposed to refusing our settings."""
    cause = error.driver_exception if isinstance(error, DBAPIError) else error
    return isinstance(cause, _UNREACHABLE) and not isinstance(cause, ssl.SSLError)


def is_damage(error: Exception) -> bool:
    cause = error.orig if isinstance(error, DBAPIError) else error
    return getattr(cause, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def connect(url: URL, connections: int, *, bulk: bool = False, remote: bool = False) -> AsyncEngine:
    """On SQLite, a transaction begins only when its user says BEGIN. `bulk` work may take any time.

    With `remote`, PostgreSQL's connections are for `remote.transaction` alone.
    """
    options: dict[str, Any] = {"pool_size": connections, "max_overflow": 0, "hide_parameters": True}
    if not (file := file_of(url)):
        options["execution_options"] = {"bulk": bulk, "remote": remote}
        if remote:  # the connection that was used last knows most statements, and is most likely to be alive
            options |= {"isolation_level": "AUTOCOMMIT", "pool_use_lifo": True}
        try:
            address, arguments = postgres.split(url, LOCK_TIMEOUT)
            arguments["command_timeout"] = None if bulk else ANSWER_TIMEOUT
            if bulk:  # a migration changes the types of statements
                arguments["prepared_statement_cache_size"] = 0
            return create_async_engine(address, connect_args=arguments, **options)
        except (ArgumentError, ssl.SSLError) as error:
            raise StartupError(f"the database's URL has a bad host, port or certificate: {error}") from None
    options["async_creator"] = partial(sqlite.connect, file)
    options["json_deserializer"] = json.loads if bulk else _json_or_none
    # A connection comes back with no transaction open, so the pool's rollback would be a wasted trip.
    engine = create_async_engine(url, pool_reset_on_return=None, **options)

    @listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, _record: object) -> None:
        connection.isolation_level = None  # the driver's own BEGIN comes too late to lock what we read
        cursor = connection.cursor()
        for pragma in _PRAGMAS:
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()

    return engine


async def empty_log(connection: AsyncConnection) -> bool:
    """Empty SQLite's write-ahead log and return True, unless that means waiting for a reader."""
    await connection.exec_driver_sql("PRAGMA busy_timeout = 100")
    try:
        return not (await connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")).scalar()
    finally:
        await connection.exec_driver_sql(f"PRAGMA {_PRAGMAS[0]}")


def _json_or_none(text: str) -> Any:
    """Damaged JSON fails its own row, when that is read, and not the whole query."""
    with suppress(ValueError):
        return json.loads(text)


def make_private(file: Path) -> None:
    """Leave a file that anyone can read to its owner. Any narrower access is the host's own choice."""
    with suppress(OSError):  # it does not exist, or is another user's
        if file.stat().st_mode & stat.S_IROTH:
            file.chmod(file.stat().st_mode & stat.S_IRWXU)
