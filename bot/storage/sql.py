"""Moving dataclasses in and out of tables whose columns have the same names."""

from collections.abc import Mapping
from dataclasses import fields
from functools import cache
from typing import Any, Protocol, TypeVar

from sqlalchemy import ColumnElement, Executable, Select, Table, bindparam, func, select, true
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.model.shards import ShardSet

T = TypeVar("T")


@cache
def _names(kind: Any) -> list[str]:
    return [field.name for field in fields(kind)]


@cache
def _select_by(table: Table, *key: str) -> Executable:
    return select(table).where(*(table.c[name] == bindparam(name) for name in key))


def insert_for(dialect: str, table: Table) -> sqlite.Insert | postgresql.Insert:
    """Return an insert that can say what to do on a conflict."""
    return sqlite.insert(table) if dialect == "sqlite" else postgresql.insert(table)


@cache
def _upsert(table: Table, dialect: str) -> Executable:
    statement = insert_for(dialect, table)
    changes = {column.name: statement.excluded[column.name] for column in table.c if not column.primary_key}
    return statement.on_conflict_do_update(index_elements=list(table.primary_key), set_=changes)


def within(shards: ShardSet, guild_id: ColumnElement[int]) -> ColumnElement[bool]:
    """This is `ShardSet.covers` in SQL."""
    if len(shards.ids) == shards.count:
        return true()
    return (func.coalesce(guild_id, 0) // (1 << 22) % shards.count).in_(shards.ids)


class Connected(Protocol):
    connection: AsyncConnection


class Queries:
    """A group of queries within one transaction. A feature makes its own, as in `Ledger(tx)`."""

    def __init__(self, tx: Connected) -> None:
        self._connection = tx.connection

    def _build(self, kind: type[T], row: Mapping[Any, Any]) -> T:
        return kind(**{name: row[name] for name in _names(kind)})  # type: ignore[arg-type]

    async def _all(self, kind: type[T], query: Select[Any]) -> list[T]:
        return [self._build(kind, row) for row in (await self._connection.execute(query)).mappings()]

    async def _value(self, query: Select[T]) -> T | None:
        return await self._connection.scalar(query)

    async def _find(self, kind: type[T], table: Table, /, **key: object) -> T | None:
        row = (await self._connection.execute(_select_by(table, *key), key)).mappings().first()
        return None if row is None else self._build(kind, row)

    async def _find_or_new(self, kind: type[T], table: Table, **key: object) -> T:
        return await self._find(kind, table, **key) or kind(**key)

    async def _put(self, table: Table, values: Mapping[str, object]) -> None:
        await self._connection.execute(_upsert(table, self._connection.dialect.name), dict(values))

    async def _put_all(self, table: Table, rows: list[dict[str, Any]]) -> None:
        if rows:
            await self._connection.execute(_upsert(table, self._connection.dialect.name), rows)
