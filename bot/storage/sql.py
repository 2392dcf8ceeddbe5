"""Moving dataclasses in and out of tables whose columns have the same names."""

from collections.abc import Mapping
from dataclasses import fields
from functools import cache
from typing import Any, TypeVar

from sqlalchemy import Executable, Select, Table, select
from sqlalchemy.dialects.sqlite import insert
from sqlalchemy.ext.asyncio import AsyncConnection

T = TypeVar("T")


def from_row(kind: type[T], row: Mapping[Any, Any]) -> T:
    return kind(**{field.name: row[field.name] for field in fields(kind)})  # type: ignore[arg-type]


@cache
def _upsert(table: Table) -> Executable:
    statement = insert(table)
    changes = {column.name: statement.excluded[column.name] for column in table.c if not column.primary_key}
    return statement.on_conflict_do_update(index_elements=list(table.primary_key), set_=changes)


class Queries:
    """A group of queries on one transaction's connection."""

    def __init__(self, connection: AsyncConnection) -> None:
        self._connection = connection

    async def _all(self, kind: type[T], query: Select[Any]) -> list[T]:
        return [from_row(kind, row) for row in (await self._connection.execute(query)).mappings()]

    async def _value(self, query: Select[T]) -> T | None:
        return await self._connection.scalar(query)

    async def _find(self, kind: type[T], table: Table, **key: object) -> T | None:
        found = await self._all(kind, select(table).filter_by(**key))
        return found[0] if found else None

    async def _find_or_new(self, kind: type[T], table: Table, **key: object) -> T:
        return await self._find(kind, table, **key) or kind(**key)

    async def _put(self, table: Table, values: Mapping[str, object]) -> None:
        await self._connection.execute(_upsert(table), dict(values))
