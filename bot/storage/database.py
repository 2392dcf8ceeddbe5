"""Opening the database, and its transactions."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import URL, Connection, event, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.errors import StartupError
from bot.model.displayed import Displayed
from bot.model.match import Match
from bot.storage.displayed import DisplayedRows, Matches, Tournaments
from bot.storage.erasure import Erasure
from bot.storage.migrations import migrate
from bot.storage.people import Notes, People, Servers
from bot.storage.records import Records

D = TypeVar("D", bound=Displayed)
READERS = 4
_PRAGMAS = (
    "busy_timeout = 20000",
    "journal_mode = WAL",
    "synchronous = FULL",  # a move that was shown must survive a power cut
    "secure_delete = ON",  # so that /forgetme leaves nothing in free pages
)


class Transaction:
    def __init__(self, connection: AsyncConnection) -> None:
        self.saved: list[Displayed] = []
        self.matches = Matches(connection, self.saved)
        self.tournaments = Tournaments(connection, self.saved)
        self.people = People(connection)
        self.servers = Servers(connection)
        self.records = Records(connection)
        self.erasure = Erasure(connection)
        self.notes = Notes(connection)

    def rows(self, kind: type[D]) -> DisplayedRows[D]:
        rows: DisplayedRows[Any] = self.matches if kind is Match else self.tournaments
        return rows


class Database:
    """`on_saved` hears of each match and tournament that a transaction has committed."""

    def __init__(self, location: str, on_saved: Callable[[Displayed], None] = lambda _: None) -> None:
        self.path = _file_of(location)
        self._on_saved = on_saved
        self._writer = _engine(self.path, "BEGIN IMMEDIATE", 1)
        self._readers = _engine(self.path, "BEGIN", READERS)
        # First come, first served: a click that arrives in time is judged before its deadline is.
        self._turn_to_write = asyncio.Lock()

    async def open(self) -> None:
        """Create or migrate the database, or raise `StartupError`."""
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            async with self._writer.begin() as connection:
                await connection.run_sync(migrate)
                # A read-only file gets this far, so prove that it takes a write.
                await connection.exec_driver_sql("UPDATE alembic_version SET version_num = version_num")
        except (OSError, DBAPIError) as error:
            cause = error.orig if isinstance(error, DBAPIError) else error.strerror
            raise StartupError(
                f"cannot write to the database {self.path} ({cause}). "
                "Set UTTT_DATABASE to a file in a folder that this user may write to."
            ) from None

    async def close(self) -> None:
        await self._readers.dispose()
        await self._writer.dispose()

    @asynccontextmanager
    async def read(self) -> AsyncIterator[Transaction]:
        """A snapshot, which never waits for a writer."""
        async with self._readers.connect() as connection:
            yield Transaction(connection)

    @asynccontextmanager
    async def write(self) -> AsyncIterator[Transaction]:
        """All or nothing, and alone: what it reads stays true until it commits."""
        async with self._turn_to_write, self._writer.begin() as connection:
            transaction = Transaction(connection)
            yield transaction
        for item in transaction.saved:
            self._on_saved(item)


def _file_of(location: str) -> Path:
    if "://" in location:
        try:
            url = make_url(location)
        except (ArgumentError, ValueError):
            url = None
        # The URL is not repeated, since it may hold a password.
        if url is None or url.get_backend_name() != "sqlite":
            raise StartupError("UTTT_DATABASE must be a file path or a sqlite:/// URL")
        location = url.database or ":memory:"
    if location == ":memory:":
        raise StartupError("UTTT_DATABASE must name a file: a database in memory would lose every game")
    return Path(location).expanduser().absolute()


def _engine(path: Path, begin: str, connections: int) -> AsyncEngine:
    url = URL.create("sqlite+aiosqlite", database=str(path))
    engine = create_async_engine(url, pool_size=connections, max_overflow=0, hide_parameters=True)

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, _record: object) -> None:
        connection.isolation_level = None  # the driver's own BEGIN comes too late to lock what we read
        cursor = connection.cursor()
        for pragma in _PRAGMAS:
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()

    @event.listens_for(engine.sync_engine, "begin")
    def start(connection: Connection) -> None:
        connection.exec_driver_sql(begin)

    return engine
