"""Beginning a transaction. These statements are all that differs between SQLite and PostgreSQL."""

from sqlalchemy import text
from sqlalchemy.ext.asyncio import AsyncConnection

EVERYWHERE = None
NOWHERE = 1  # for rows that belong to no server or chat; no snowflake is this small

_LOCK_ALL = text("SELECT pg_advisory_xact_lock(0)")
_LOCK_ONE = text("SELECT pg_advisory_xact_lock_shared(0), pg_advisory_xact_lock(:lock)")


async def begin_writing(connection: AsyncConnection, lock: int | None) -> None:
    """Shut out other processes' writes to one server's or chat's rows, or with `EVERYWHERE` to all."""
    if connection.dialect.name == "sqlite":
        await connection.exec_driver_sql("BEGIN IMMEDIATE")
    elif lock is EVERYWHERE:
        await connection.execute(_LOCK_ALL)
    else:
        await connection.execute(_LOCK_ONE, {"lock": lock})


async def begin_snapshot(connection: AsyncConnection) -> None:
    sqlite = connection.dialect.name == "sqlite"
    await connection.exec_driver_sql("BEGIN" if sqlite else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
