"""Opening the database, and its transactions."""

import logging
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import URL
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from bot.errors import StartupError, TryAgainError
from bot.model.item import Item, Key
from bot.model.match import Match
from bot.storage import backups, copying, engines, locks, migrations, remote
from bot.storage.chores import Chores
from bot.storage.items import ItemRows
from bot.storage.ladder import Ladder
from bot.storage.locks import DatabaseLock
from bot.storage.matches import Matches
from bot.storage.people import Blocks, Notes, People, Results, Servers
from bot.storage.shards import Shards
from bot.storage.tournaments import Tournaments
from bot.storage.turns import Arrivals, Turns

log = logging.getLogger(__name__)

D = TypeVar("D", bound=Item)
READERS = 4
WRITERS = 8  # on PostgreSQL; with it 10 ms away, about this many keep a core busy
STALL = 5  # seconds; a transaction this slow means that nobody could move
_APPLICATION = "application"


class Transaction:
    """The core's queries, grouped by subject, on one connection."""

    def __init__(self, connection: AsyncConnection, lock: int | None, damaged: dict[Key, bool]) -> None:
        self.connection = connection
        self.saved: list[Item] = []
        self.matches = Matches(self, lock, self.saved, damaged)
        self.tournaments = Tournaments(self, lock, self.saved, damaged)
        self.results = Results(self)
        self.ladder = Ladder(self)
        self.people = People(self, lock)
        self.blocks = Blocks(self)
        self.servers = Servers(self)
        self.chores = Chores(self)
        self.shards = Shards(self)
        self.notes = Notes(self)

    def rows(self, kind: type[D]) -> ItemRows[D]:
        rows: ItemRows[Any] = self.matches if kind is Match else self.tournaments
        return rows


class Database:
    """After a commit, `on_saved` hears of each item and `on_chore` of each chore's time.

    `on_stall` hears of each slow transaction.
    """

    def __init__(
        self,
        location: str,
        on_saved: Callable[[Item], None] = lambda item: None,
        on_stall: Callable[[float], None] = lambda seconds: None,
        on_chore: Callable[[int], None] = lambda due_at: None,
    ) -> None:
        self.url = engines.url_of(location)
        self.file = engines.file_of(self.url)
        self.damaged: dict[Key, bool] = {}  # with whether it is yet to be set aside
        self._on_saved, self._on_stall, self._on_chore = on_saved, on_stall, on_chore
        self._holds_erased = False
        self._file_lock = self.file and DatabaseLock(self.file)
        writers = 1 if self.file else WRITERS
        self._writer = engines.connect(self.url, writers, remote=True)
        self._readers = engines.connect(self.url, READERS, remote=True)
        self._turns = Turns(writers)
        self.arrivals = Arrivals()

    async def open(
        self,
        application_id: int | None = None,
        *,
        adopt: bool = False,
        upgrade: bool = True,
        alone: bool = False,
    ) -> None:
        """Create the database, or back it up and migrate it; or raise `StartupError`.

        It belongs to the first application that opens it, unless another is told to `adopt` it.
        Without `upgrade`, this only proves that the database can be used. With `alone`, no other bot may have
        a SQLite file until this one closes it.
        """
        engine = engines.connect(self.url, 1, bulk=True)
        try:
            if self.file:
                self.file.parent.mkdir(parents=True, exist_ok=True)
            if alone and self._file_lock:
                self._file_lock.acquire()
                for ending in engines.SQLITE_ENDINGS:
                    engines.make_private(Path(f"{self.file}{ending}"))
            await self._migrate(engine, application_id, adopt=adopt, upgrade=upgrade)
            if self.file:
                async with self._writer.connect() as connection:
                    await connection.exec_driver_sql("PRAGMA journal_mode = WAL")
        except engines.ERRORS as error:
            raise explained(self.url, error) from None
        finally:
            await engine.dispose()

    async def _migrate(
        self, engine: AsyncEngine, application_id: int | None, *, adopt: bool, upgrade: bool
    ) -> None:
        newest = migrations.formats()[0]
        async with engine.begin() as connection:
            current = await begin_opening(connection, locks.EVERYWHERE)
            notes = Transaction(connection, locks.EVERYWHERE, self.damaged).notes
            if current and application_id and not adopt:
                _require_owner(await notes.get(_APPLICATION), application_id)
            if current and not upgrade:
                newest = current
            if current not in (None, newest):
                backup = backups.name_for(backups.stem_of(self.url), f"format-{current}", datetime.now(UTC))
                log.warning("Backing the database up to %s before upgrading it", backup)
                await copying.back_up(self.url, backup)
            if current is None:
                log.warning("The database %s is new, and has no games", engines.name_of(self.url))
            if current != newest:
                await connection.run_sync(migrations.upgrade, newest)
            if application_id:
                await notes.set(_APPLICATION, str(application_id))

    async def set_aside_damaged(self) -> None:
        if found := [key for key, is_new in self.damaged.items() if is_new]:
            async with self.write(locks.EVERYWHERE) as tx:
                for key in found:
                    await tx.rows(key.kind).set_aside(key.id)
            self.damaged |= dict.fromkeys(found, False)

    async def scrub(self, *, erased: bool = False) -> bool:
        """Empty SQLite's write-ahead log of the old copies of erased rows, and return whether none is left.

        A backup under way prevents that. Waiting for it would hold up every move, so call this again later.
        """
        self._holds_erased |= erased and self.file is not None
        if self._holds_erased:
            async with self._turns.take(locks.EVERYWHERE), self._writer.connect() as connection:
                self._holds_erased = not await engines.empty_log(connection)
        return not self._holds_erased

    async def close(self) -> None:
        await self._readers.dispose()
        await self._writer.dispose()
        if self._file_lock:
            self._file_lock.release()

    @asynccontextmanager
    async def read(self, *, streaming: bool = False) -> AsyncIterator[Transaction]:
        """Read what is committed, without waiting for a writer. A cursor needs `streaming`."""
        with self._watched():
            async with self._reading(streaming=streaming) as connection:
                yield Transaction(connection, locks.NOWHERE, self.damaged)

    @asynccontextmanager
    async def write(self, lock: int | None) -> AsyncIterator[Transaction]:
        """Commit all or nothing. While `lock` is held, what is read of that guild or chat stays true."""
        with self._watched():
            async with self._turns.take(lock), self._writing(lock) as connection:
                transaction = Transaction(connection, lock, self.damaged)
                yield transaction
        for item in transaction.saved:
            self._on_saved(item)
        for due_at in transaction.chores.due_times:
            self._on_chore(due_at)

    def _reading(self, *, streaming: bool) -> AbstractAsyncContextManager[AsyncConnection]:
        if self.file:
            return self._readers.connect()
        # Any statement proves that the connection is alive, which the caller's own could not try twice.
        first = "BEGIN" if streaming else "SELECT"
        return remote.transaction(self._readers, partial(remote.send, statements=first))

    @asynccontextmanager
    async def _writing(self, lock: int | None) -> AsyncIterator[AsyncConnection]:
        if self.file:
            async with self._writer.begin() as connection:
                await locks.begin_writing(connection, lock)
                yield connection
        else:
            async with remote.transaction(
                self._writer, lambda each: locks.begin_writing(each, lock)
            ) as connection:
                yield connection

    @contextmanager
    def _watched(self) -> Iterator[None]:
        began = time.monotonic()
        try:
            yield
        except engines.ERRORS as error:
            cause = engines.cause_of(error)
            if self.file and engines.is_damage(error):  # a start reads too little to find all damage
                cause = backups.damage_report(self.file, cause)
            raise engines.DatabaseError(cause) from error
        finally:
            if (seconds := time.monotonic() - began) > STALL:
                self._on_stall(seconds)


async def begin_opening(connection: AsyncConnection, lock: int | None) -> str | None:
    """Begin a write, raise whatever keeps a bot from the database, and return its format if it has one."""
    await locks.begin_writing(connection, lock)
    if format_ := await connection.run_sync(migrations.format_of):
        await connection.run_sync(migrations.touch)
    elif file := engines.file_of(connection.engine.url):
        backups.require_none_beside(file)
    return format_


def explained(url: URL, error: Exception) -> StartupError:
    """Return why a database cannot be opened, and what to do."""
    name, cause, file = engines.name_of(url), engines.cause_of(error), engines.file_of(url)
    if file and engines.is_damage(error):
        return StartupError(backups.damage_report(file, cause))
    if file:
        advice = "Set UTTT_DATABASE to a file in a folder that this user may write to."
        return StartupError(f"cannot write to the database {name} ({cause}). {advice}")
    if engines.is_unreachable(error):
        advice = "Check UTTT_DATABASE, and that the server is running."
        return TryAgainError(f"cannot reach the database {name} ({cause}). {advice}")
    return StartupError(f"cannot write to the database {name} ({cause}). Check UTTT_DATABASE.")


def _require_owner(owner: str | None, application_id: int) -> None:
    """Another application is in none of the servers, so it would call off their games and erase them."""
    if owner not in (None, str(application_id)):
        raise StartupError(
            f"the database belongs to the Discord application {owner}, but DISCORD_TOKEN is that of "
            f"{application_id}. It is left untouched. Check the token and UTTT_DATABASE, or move the "
            "database to this application for good with `uttt run --adopt`."
        )
