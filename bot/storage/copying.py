"""Copying a whole database: a backup, a restore, and a move to PostgreSQL are all this."""

import asyncio
import hashlib
import json
import os
import sqlite3
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

import aiosqlite
from sqlalchemy import URL, Connection, MetaData, Table, func, insert, select, text
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.errors import StartupError
from bot.storage import engines, locks, migrations

BATCH = 2000
Progress = Callable[[int, int], None]


async def back_up(source: URL, file: Path, progress: Progress | None = None) -> dict[str, int]:
    """Write a snapshot as a SQLite database. The file appears only once it is whole and verified."""
    if file.exists():
        raise StartupError(f"{file} exists already. Choose another name, so that no backup is lost.")
    partial = file.with_name(f"{file.name}.{os.getpid()}.partial")
    try:
        partial.touch(mode=0o600)
        target = engines.url_of(str(partial))
        if database := _existing_file(source):
            await _vacuum_into(database, partial)
            counts = await _verify(source, target)
        else:
            counts = await copy(source, target, progress)
        with partial.open("rb+") as written:
            os.fsync(written.fileno())  # an older backup may be about to be deleted
        partial.replace(file)
    finally:
        partial.unlink(missing_ok=True)
        Path(f"{partial}-journal").unlink(missing_ok=True)
    return counts


def _existing_file(database: URL) -> Path | None:
    if (file := engines.file_of(database)) and not file.is_file():
        raise StartupError(f"there is no database at {file}. Is UTTT_DATABASE right?")
    return file


async def _vacuum_into(database: Path, file: Path) -> None:
    """SQLite does the copying, from a snapshot and without the GIL, so this holds up no move."""
    async with aiosqlite.connect(database, isolation_level=None) as connection:
        try:
            await connection.execute("VACUUM INTO ?", [str(file)])
        except asyncio.CancelledError:
            await connection.interrupt()
            raise


async def _verify(source: URL, copied: URL) -> dict[str, int]:
    """Return the row counts of a SQLite copy, provided that it is whole and one of the bot's databases."""
    engine = engines.connect(copied, 1, bulk=True)
    try:
        async with engine.connect() as connection:
            if (damage := (await connection.exec_driver_sql("PRAGMA quick_check")).scalar()) != "ok":
                raise sqlite3.DatabaseError(f"the copy is damaged: {damage}")
            await _format_of(connection, source)
            return await _counts(connection, (await connection.run_sync(_tables)).values())
    finally:
        await engine.dispose()


async def _format_of(connection: AsyncConnection, source: URL) -> str:
    if (format_ := await connection.run_sync(migrations.format_of)) is None:
        raise StartupError(f"{engines.name_of(source)} is not one of the bot's databases")
    return format_


async def _counts(connection: AsyncConnection, tables: Iterable[Table]) -> dict[str, int]:
    return {
        each.name: await connection.scalar(select(func.count()).select_from(each)) or 0 for each in tables
    }


async def copy(source: URL, target: URL, progress: Progress | None = None) -> dict[str, int]:
    """Copy a snapshot into an empty database, in the source's format, and verify it. Returns row counts."""
    _existing_file(source)
    if source == target:
        raise StartupError("the source and the target are the same database")
    reader, writer = engines.connect(source, 1, bulk=True), engines.connect(target, 1, bulk=True)
    try:
        async with reader.connect() as old, writer.begin() as new:
            await locks.begin_snapshot(old)
            await locks.begin_writing(new, locks.EVERYWHERE)
            return await _copy(old, new, progress or (lambda done, total: None))
    finally:
        await reader.dispose()
        await writer.dispose()


async def _copy(old: AsyncConnection, new: AsyncConnection, progress: Progress) -> dict[str, int]:
    format_ = await _format_of(old, old.engine.url)
    if await new.run_sync(migrations.format_of) is not None:
        raise StartupError(
            f"{engines.name_of(new.engine.url)} is in use already. Copy into an empty database."
        )
    await new.run_sync(migrations.upgrade, format_)
    # Read from the databases themselves, since an older format is not what `schema` describes.
    old_tables, new_tables = await old.run_sync(_tables), await new.run_sync(_tables)
    pairs = [(old_tables[name], new_tables[name]) for name in sorted(old_tables.keys() & new_tables.keys())]
    counts = await _counts(old, (each for each, _ in pairs))
    done, total = 0, 2 * sum(counts.values())
    for old_table, new_table in pairs:
        fingerprint = 0
        async for rows in _batches(old, old_table):
            await new.execute(insert(new_table), rows)
            fingerprint += _fingerprint(rows)
            progress(done := done + len(rows), total)
        async for rows in _batches(new, new_table):
            fingerprint -= _fingerprint(rows)
            progress(done := done + len(rows), total)
        if fingerprint:
            raise StartupError(f"the copy of the table {old_table.name} differs, so nothing was copied")
        if "id" in new_table.c:
            await _set_last_id(new, new_table.name, await _last_id(old, old_table))
    return counts


def _tables(connection: Connection) -> dict[str, Table]:
    found = MetaData()
    found.reflect(connection)
    return {name: table for name, table in found.tables.items() if name != "alembic_version"}


async def _batches(connection: AsyncConnection, table: Table) -> AsyncIterator[list[dict[str, Any]]]:
    async with connection.stream(select(table)) as result:
        async for rows in result.mappings().partitions(BATCH):
            yield [dict(row) for row in rows]


def _fingerprint(rows: Sequence[dict[str, Any]]) -> int:
    """A sum of hashes, since the databases return rows in different orders."""
    digests = (hashlib.blake2b(json.dumps(row, sort_keys=True).encode(), digest_size=16) for row in rows)
    return sum(int.from_bytes(digest.digest()) for digest in digests)


async def _last_id(connection: AsyncConnection, table: Table) -> int:
    """The highest id ever given out, which may be of a deleted row that old buttons still name."""
    if connection.dialect.name == "sqlite":
        query = text("SELECT seq FROM sqlite_sequence WHERE name = :name")
    else:
        query = text("SELECT pg_sequence_last_value(pg_get_serial_sequence(:name, 'id'))")
    given = await connection.scalar(query, {"name": table.name})
    return int(given or await connection.scalar(select(func.max(table.c.id))) or 0)


async def _set_last_id(connection: AsyncConnection, name: str, last: int) -> None:
    values = {"name": name, "last": last}
    if connection.dialect.name == "sqlite":
        await connection.execute(text("DELETE FROM sqlite_sequence WHERE name = :name"), values)
        await connection.execute(text("INSERT INTO sqlite_sequence VALUES (:name, :last)"), values)
    elif last:
        await connection.execute(text("SELECT setval(pg_get_serial_sequence(:name, 'id'), :last)"), values)
