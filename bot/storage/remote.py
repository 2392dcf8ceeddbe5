"""Transactions on a PostgreSQL that may be far away, in as few round trips as possible.

The driver would spend three round trips on testing a connection, and two around each read. So these
connections are in autocommit mode, and a write says BEGIN and COMMIT itself.
"""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any

from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from bot.storage import engines

_HAS_WORKED = "has_worked"


class ConnectionLostError(engines.DatabaseError):
    """The server did not answer at all."""


@asynccontextmanager
async def transaction(
    engine: AsyncEngine, begin: Callable[[AsyncConnection], Awaitable[None]]
) -> AsyncIterator[AsyncConnection]:
    """Yield a connection on which `begin` has worked. A transaction that it began is committed at the end.

    `begin` changes nothing, so it is repeated if a connection turns out to have been dropped while idle.
    Nothing later is ever repeated: a commit whose answer is lost may have taken effect.
    """
    while True:
        async with engine.connect() as connection:
            is_reused = _HAS_WORKED in connection.info
            try:
                await begin(connection)
            except ConnectionLostError:
                if is_reused:
                    continue
                raise
            connection.info[_HAS_WORKED] = True
            has_begun = (await _driver(connection)).is_in_transaction()
            try:
                yield connection
            except BaseException:
                if has_begun and not connection.invalidated:
                    with suppress(*engines.ERRORS):  # then the connection is closed, which does the same
                        await send(connection, "ROLLBACK")
                raise
            if has_begun:
                await send(connection, "COMMIT")
            return


async def send(connection: AsyncConnection, statements: str) -> None:
    """Run statements that have no parameters, all in one round trip. Any failure closes the connection."""
    driver = await _driver(connection)
    try:
        await driver.execute(statements)
    except BaseException as error:
        is_lost = isinstance(error, Exception) and (driver.is_closed() or not hasattr(error, "sqlstate"))
        driver.terminate()
        await connection.invalidate()
        if is_lost:
            raise ConnectionLostError(str(error) or type(error).__name__) from error
        raise


async def _driver(connection: AsyncConnection) -> Any:
    return (await connection.get_raw_connection()).driver_connection
