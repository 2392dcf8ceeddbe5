"""Opening a SQLite file, and calling its thread as seldom as possible."""

import sqlite3
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, Self

import aiosqlite
from aiosqlite.context import contextmanager


class _Cursor(aiosqlite.Cursor):
    """Calling the thread costs more than most statements do. So one call runs a statement and reads ahead."""

    _ahead: tuple[Any, ...] = ()
    _has_more = False  # a statement that has given all its rows needs no closing

    async def execute(self, sql: str, parameters: Any = None) -> Self:
        self._has_more = True
        run = partial(self._cursor.execute, sql, parameters or ())
        self._ahead = await self._execute(lambda: run().fetchmany(2))  # type: ignore[no-untyped-call]
        self._has_more = len(self._ahead) == 2
        return self

    async def fetchmany(self, size: int | None = None) -> list[Any]:
        """Only streams call this, and they take any number of rows."""
        rows, self._ahead = [*self._ahead], ()
        return rows or [*await super().fetchmany(size)]

    async def fetchall(self) -> list[Any]:
        rows = [*self._ahead, *(await super().fetchall() if self._has_more else ())]
        self._ahead, self._has_more = (), False
        return rows

    async def close(self) -> None:
        if self._has_more:
            await super().close()


class _Connection(aiosqlite.Connection):
    @contextmanager
    async def cursor(self) -> aiosqlite.Cursor:
        return _Cursor(self, self._conn.cursor())  # which does not touch the database


async def connect(file: Path) -> aiosqlite.Connection:
    with suppress(OSError):  # it exists, or SQLite will say what is wrong
        file.touch(mode=0o600, exist_ok=False)  # SQLite gives its log the same mode
    connection = _Connection(partial(sqlite3.connect, file, check_same_thread=False), iter_chunk_size=64)
    thread = connection._thread
    thread.daemon = True  # as SQLAlchemy has it, so that a stuck query cannot hold up the exit
    try:
        return await connection
    except BaseException:
        # aiosqlite does not wait for its thread here, which prints a traceback if the loop closes first.
        thread.join(1)
        raise
