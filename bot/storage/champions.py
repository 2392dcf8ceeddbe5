"""Titles, a server's honours, and who holds its champion's role."""

from collections.abc import Iterable

from sqlalchemy import delete, func, insert, select

from bot.model.champions import Honours, RoleHolder, Title
from bot.storage.sql import Queries
from bot.storage.tables import honours, role_holders, titles


class Champions(Queries):
    async def titles(self, server_id: int | None, user_id: int) -> list[Title]:
        """In one server, or in all."""
        query = select(titles).filter_by(user_id=user_id)
        return await self._all(Title, query.filter_by(server_id=server_id) if server_id else query)

    async def of_month(self, server_id: int, month: str) -> list[int]:
        query = select(titles.c.user_id).filter_by(server_id=server_id, month=month).order_by(titles.c.id)
        return list(await self._connection.scalars(query))

    async def reigning(self, server_id: int) -> list[int]:
        """The champions of the last month that had any."""
        month = await self._value(select(func.max(titles.c.month)).filter_by(server_id=server_id))
        return await self.of_month(server_id, month) if month else []

    async def award(self, won: Iterable[Title]) -> None:
        for title in won:
            await self._connection.execute(insert(titles), vars(title))

    async def revoke(self, server_id: int, month: str | None = None) -> None:
        """Take back one month's title, or every month's."""
        which = titles.c.month == month if month else titles.c.month.is_not(None)
        await self._connection.execute(delete(titles).filter_by(server_id=server_id).where(which))

    async def honours(self, server_id: int) -> Honours:
        return await self._find_or_new(Honours, honours, server_id=server_id)

    async def save(self, chosen: Honours) -> None:
        await self._put(honours, vars(chosen))

    async def role_holders(self, **key: int) -> list[RoleHolder]:
        """By `server_id`, or by `user_id`."""
        return await self._all(RoleHolder, select(role_holders).filter_by(**key))

    async def set_holding(self, holder: RoleHolder, holds: bool) -> None:
        await self._connection.execute(delete(role_holders).filter_by(**vars(holder)))
        if holds:
            await self._connection.execute(insert(role_holders), vars(holder))
