"""Beginning a transaction, and taking its lock: SQLite's on the whole file, or PostgreSQL's by number."""

from sqlalchemy import text
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.engines import LOCK_TIMEOUT

EVERYWHERE = None
NOWHERE = 1  # for rows that belong to no server or chat; no snowflake is this small

# The limits are set for each transaction, because PgBouncer keeps no settings for a connection.
_LIMITS = f"""
    set_config('lock_timeout', '{LOCK_TIMEOUT}s', true),
    set_config('idle_in_transaction_session_timeout', :idle, true)
"""
_LOCK_ALL = text(f"SELECT {_LIMITS}, pg_advisory_xact_lock(0)")
_LOCK_ONE = text(f"SELECT {_LIMITS}, pg_advisory_xact_lock_shared(0), pg_advisory_xact_lock(:lock)")


async def begin_writing(connection: AsyncConnection, lock: int | None) -> None:
    """Shut out other processes' writes to one server's or chat's rows, or with `EVERYWHERE` to all."""
    if connection.dialect.name == "sqlite":
        await connection.exec_driver_sql("BEGIN IMMEDIATE")
        return
    idle = "0" if connection.engine.get_execution_options()["bulk"] else "60s"
    await connection.execute(_LOCK_ALL if lock is EVERYWHERE else _LOCK_ONE, {"lock": lock, "idle": idle})


async def begin_snapshot(connection: AsyncConnection) -> None:
    sqlite = connection.dialect.name == "sqlite"
    await connection.exec_driver_sql("BEGIN" if sqlite else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
