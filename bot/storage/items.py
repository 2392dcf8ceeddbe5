"""Loading and saving what matches and tournaments have in common."""

import logging
from collections.abc import Callable
from functools import cache
from typing import Any, ClassVar, Generic, TypeVar

from sqlalchemy import ColumnElement, Select, Table, Update, bindparam, case, delete, insert, select, update

from bot.model.item import Item, Key
from bot.model.message import Priority
from bot.model.shards import ShardSet
from bot.storage.columns import DAMAGE, Row
from bot.storage.locks import EVERYWHERE
from bot.storage.sql import Connected, Queries, within

log = logging.getLogger(__name__)

D = TypeVar("D", bound=Item)
_UNKNOWN = object()
# Bulk updates change these without the row's lock, so what was read of them may be out of date.
_ALWAYS_WRITTEN = dict.fromkeys(("due_at", "retry_at", "retries"), _UNKNOWN)


@cache
def _update(table: Table) -> Update:
    return update(table).where(table.c.id == bindparam("row_id"))


@cache
def _select(table: Table) -> Select[Any]:
    return select(table).where(table.c.id == bindparam("row_id"))


class ItemRows(Queries, Generic[D]):
    """The rows of one kind of item, within a transaction that holds `lock`.

    A damaged row is left out of every result and added to `damaged`, so that it stops nothing else.
    """

    table: ClassVar[Table]
    kind: type[D]
    _from_row: Callable[[Row], D]
    _to_row: Callable[[D], dict[str, Any]]
    _priority: ClassVar[ColumnElement[int]]  # the item's `priority`, in SQL

    def __init__(self, tx: Connected, lock: int | None, saved: list[Item], damaged: dict[Key, bool]) -> None:
        super().__init__(tx)
        self._lock, self._saved, self._damaged = lock, saved, damaged
        self._stored: dict[int, dict[str, Any]] = {}  # each row's values as this transaction knows them

    def _item(self, row: Row) -> D | None:
        try:
            return self._from_row(row)
        except DAMAGE as error:
            if (key := Key(self.kind, row["id"])) not in self._damaged:
                log.error("The stored %s is damaged, and is set aside: %s", key, error)
            self._damaged[key] = True
            return None

    async def _rows(self, query: Select[Any], **values: object) -> list[dict[str, Any]]:
        found = await self._connection.execute(query, values)
        return [dict(zip(row._fields, row, strict=True)) for row in found]

    async def _items(self, query: Select[Any]) -> list[D]:
        return [item for row in await self._rows(query) if (item := self._item(row))]

    async def _where(self, *conditions: ColumnElement[bool]) -> list[D]:
        return await self._items(select(self.table).where(*conditions).order_by(self.table.c.id))

    async def get(self, row_id: int) -> D | None:
        for row in await self._rows(_select(self.table), row_id=row_id):
            self._stored[row_id] = row | _ALWAYS_WRITTEN
            return self._item(row)
        return None

    async def save(self, item: D) -> None:
        """Store `item`, giving it an id if it is new. The database announces it after the commit."""
        if self._lock not in (EVERYWHERE, item.lock):
            raise RuntimeError(f"{item.key} is being saved without the lock of where it lives")
        values = self._to_row(item)
        if values.pop("id"):
            # Writing only what changed leaves most indexes alone.
            stored = self._stored.get(item.id, {})
            changed = {name: value for name, value in values.items() if stored.get(name, _UNKNOWN) != value}
            await self._connection.execute(_update(self.table), {**changed, "row_id": item.id})
        else:
            added = await self._connection.execute(insert(self.table).returning(self.table.c.id), values)
            item.id = added.scalar_one()
        self._stored[item.id] = values | _ALWAYS_WRITTEN
        self._saved.append(item)

    async def delete(self, item: D) -> None:
        await self._connection.execute(delete(self.table).where(self.table.c.id == item.id))

    async def set_aside(self, row_id: int) -> None:
        """Take a row off the schedule until it is next saved. The rest of it stays as it is."""
        await self._connection.execute(
            _update(self.table), {"row_id": row_id, "due_at": None, "retry_at": None}
        )

    async def due(self, now: int, shards: ShardSet, limit: int) -> list[D]:
        due_at = self.table.c.due_at
        return await self._items(
            select(self.table).where(due_at <= now, self._within(shards)).order_by(due_at).limit(limit)
        )

    async def next_due(self, shards: ShardSet) -> int | None:
        return await self._first_after(self.table.c.due_at, 0, shards)

    async def overdue(self, now: int, shards: ShardSet, limit: int) -> list[tuple[Key, Priority, int]]:
        """Return the messages that are due, most urgent first, each with its channel."""
        columns = self.table.c
        query = select(columns.id, self._priority, columns.channel_id).where(
            columns.retry_at <= now, self._within(shards)
        )
        rows = await self._connection.execute(query.order_by(self._priority, columns.retry_at).limit(limit))
        return [(Key(self.kind, row_id), Priority(rank), channel_id) for row_id, rank, channel_id in rows]

    async def next_retry(self, now: int, shards: ShardSet) -> int | None:
        return await self._first_after(self.table.c.retry_at, now, shards)

    async def retry_now(self, shards: ShardSet, now: int) -> None:
        """Make every unfinished write due. No answer that one was waiting for can still come."""
        columns = self.table.c
        post_at = case((columns.post_at > now, now), else_=columns.post_at)
        unfinished = update(self.table).where(columns.retry_at > now, self._within(shards))
        await self._connection.execute(unfinished.values(retry_at=now, post_at=post_at))

    async def interrupted(self, shards: ShardSet, due_by: int, limit: int) -> list[D]:
        """Return those with an edit or an AI turn under way that should have been done by `due_by`."""
        return await self._items(
            select(self.table).where(self._is_late(due_by), self._within(shards)).limit(limit)
        )

    async def _first_after(self, column: ColumnElement[int], time: int, shards: ShardSet) -> int | None:
        return await self._value(
            select(column).where(column > time, self._within(shards)).order_by(column).limit(1)
        )

    def _within(self, shards: ShardSet) -> ColumnElement[bool]:
        return within(shards, self.table.c.guild_id)

    def _is_late(self, due_by: int) -> ColumnElement[bool]:
        return self.table.c.retry_at <= due_by
