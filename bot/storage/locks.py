"""Locks: a transaction's on SQLite's whole file or PostgreSQL's by number, and a bot's on its file."""

from collections.abc import Iterable
from pathlib import Path

from filelock import FileLock, Timeout
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.errors import TryAgainError
from bot.storage import remote
from bot.storage.engines import LOCK_TIMEOUT

EVERYWHERE = None
NOWHERE = 1  # for rows that belong to no server or chat; no snowflake is this small

# The limits are set for each transaction, because PgBouncer keeps no settings for a connection.
_LIMITS = "SET LOCAL lock_timeout = '{wait}s'; SET LOCAL idle_in_transaction_session_timeout = '{idle}s'"
_LOCK_ALL = "SELECT pg_advisory_xact_lock(0)"
_LOCK_ONE = "SELECT pg_advisory_xact_lock_shared(0), pg_advisory_xact_lock({:d})"
_LONGEST_IDLE = 60  # seconds


async def begin_writing(connection: AsyncConnection, lock: int | None) -> None:
    """Shut out other writes to one server's, chat's or person's rows, or with `EVERYWHERE` to all."""
    if connection.dialect.name == "sqlite":
        await connection.exec_driver_sql("BEGIN IMMEDIATE")
        return
    options = connection.engine.get_execution_options()
    limits = _LIMITS.format(wait=LOCK_TIMEOUT, idle=0 if options["bulk"] else _LONGEST_IDLE)
    locking = _LOCK_ALL if lock is EVERYWHERE else _LOCK_ONE.format(lock)
    if options["remote"]:
        await remote.send(connection, f"BEGIN; {limits}; {locking}")
    else:
        for statement in (*limits.split("; "), locking):
            await connection.exec_driver_sql(statement)


async def add(connection: AsyncConnection, locks: Iterable[int]) -> None:
    """Take more locks within a write, in an order that all writes share. On SQLite it has them already."""
    if connection.dialect.name != "sqlite":
        calls = ", ".join(f"pg_advisory_xact_lock({lock:d})" for lock in sorted(locks))
        await remote.send(connection, f"SELECT {calls}")


async def begin_snapshot(connection: AsyncConnection) -> None:
    sqlite = connection.dialect.name == "sqlite"
    await connection.exec_driver_sql("BEGIN" if sqlite else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")


class DatabaseLock:
    """Two bots on one file would each refuse the other's taps. A crash leaves no lock behind."""

    def __init__(self, database: Path) -> None:
        self._database = database
        self.file = Path(f"{database}.lock")
        self._lock = FileLock(self.file, thread_local=False)

    def acquire(self) -> None:
        try:
            self._lock.acquire(blocking=False)
        except Timeout:
            raise TryAgainError(f"another bot is running on {self._database}. Stop that one first.") from None

    def is_taken(self) -> bool:
        if not self.file.exists():
            return False
        try:
            self.acquire()
        except TryAgainError:
            return True
        self.release()
        return False

    def release(self) -> None:
        self._lock.release(force=True)
