"""Opening the database, and its transactions."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from bot.errors import StartupError
from bot.model.item import Item
from bot.model.match import Match
from bot.storage import copying, engines, locks, migrations
from bot.storage.erasure import Erasure
from bot.storage.items import ItemRows, Matches, Tournaments
from bot.storage.leaderboard import Leaderboards
from bot.storage.learning import Learning
from bot.storage.people import Notes, People, Servers
from bot.storage.shards import Shards

log = logging.getLogger(__name__)

D = TypeVar("D", bound=Item)
READERS = 4


class Transaction:
    """All queries, grouped by subject, on one connection."""

    def __init__(self, connection: AsyncConnection, lock: int | None) -> None:
        self.saved: list[Item] = []
        self.matches = Matches(connection, lock, self.saved)
        self.tournaments = Tournaments(connection, lock, self.saved)
        self.people = People(connection)
        self.servers = Servers(connection)
        self.leaderboard = Leaderboards(connection)
        self.learning = Learning(connection)
        self.erasure = Erasure(connection)
        self.shards = Shards(connection)
        self.notes = Notes(connection)

    def rows(self, kind: type[D]) -> ItemRows[D]:
        rows: ItemRows[Any] = self.matches if kind is Match else self.tournaments
        return rows


class Database:
    """`on_saved` hears of each match and tournament that a transaction has committed."""

    def __init__(self, location: str, on_saved: Callable[[Item], None] = lambda _: None) -> None:
        self.url = engines.url_of(location)
        self.file = engines.file_of(self.url)
        self._on_saved = on_saved
        self._writer = engines.connect(self.url, 1)
        self._readers = engines.connect(self.url, READERS)
        # First come, first served: a click that arrives in time is judged before its deadline is.
        self._turn_to_write = asyncio.Lock()

    async def open(self) -> None:
        """Create the database, or back it up and migrate it; or raise `StartupError`."""
        engine = engines.connect(self.url, 1, bulk=True)
        try:
            if self.file:
                self.file.parent.mkdir(parents=True, exist_ok=True)
            await self._migrate(engine)
            if self.file:
                async with self._writer.connect() as connection:
                    await connection.exec_driver_sql("PRAGMA journal_mode = WAL")
        except engines.ERRORS as error:
            advice = "Check UTTT_DATABASE, and that the server is running."
            if self.file:
                advice = "Set UTTT_DATABASE to a file in a folder that this user may write to."
            name, cause = engines.name_of(self.url), engines.cause_of(error)
            raise StartupError(f"cannot write to the database {name} ({cause}). {advice}") from None
        finally:
            await engine.dispose()

    async def _migrate(self, engine: AsyncEngine) -> None:
        newest = migrations.formats()[0]
        async with engine.begin() as connection:
            await locks.begin_writing(connection, locks.EVERYWHERE)
            current = await connection.run_sync(migrations.format_of)
            if current not in (None, newest):
                stem = self.file or Path(self.url.database or "uttt").absolute()
                backup = Path(f"{stem}.format-{current}.{datetime.now(UTC):%Y%m%d-%H%M%S}.backup")
                log.warning("Backing the database up to %s before upgrading it", backup)
                await copying.back_up(self.url, backup)
            if current != newest:
                await connection.run_sync(migrations.upgrade, newest)
            await connection.run_sync(migrations.touch)

    async def scrub(self) -> None:
        """Empty SQLite's write-ahead log, which keeps old copies of erased rows."""
        if self.file:
            async with self._turn_to_write, self._writer.connect() as connection:
                await connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

    async def close(self) -> None:
        await self._readers.dispose()
        await self._writer.dispose()

    @asynccontextmanager
    async def read(self) -> AsyncIterator[Transaction]:
        """Read what is committed, without waiting for a writer."""
        with _as_database_error():
            async with self._readers.connect() as connection:
                yield Transaction(connection, locks.NOWHERE)

    @asynccontextmanager
    async def write(self, lock: int | None) -> AsyncIterator[Transaction]:
        """Commit all or nothing. While `lock` is held, what is read of that guild or chat stays true."""
        with _as_database_error():
            async with self._turn_to_write, self._writer.begin() as connection:
                await locks.begin_writing(connection, lock)
                transaction = Transaction(connection, lock)
                yield transaction
        for item in transaction.saved:
            self._on_saved(item)


@contextmanager
def _as_database_error() -> Iterator[None]:
    try:
        yield
    except engines.ERRORS as error:
        raise engines.DatabaseError(engines.cause_of(error)) from error
