"""Titles, a server's honours, and who holds its champion's role."""

from collections.abc import Collection
from typing import Any

from sqlalchemy import Select, and_, delete, exists, func, insert, or_, select

from bot.features.leaderboard.model.honours import Honours, RoleHolder, Title
from bot.features.leaderboard.schema import (
    absences,
    bars,
    honours,
    passed_over,
    rated_games,
    role_holders,
    titles,
)
from bot.storage.sql import Queries, insert_for

# A bar moves any other title by changing who leads, but one that was kept has to be hidden.
_STANDS = ~and_(
    titles.c.kept, exists().where(bars.c.server_id == titles.c.server_id, bars.c.user_id == titles.c.user_id)
)


class Champions(Queries):
    async def months_won(self, server_id: int | None, user_id: int) -> list[str]:
        """In one server, or in all. The latest comes first."""
        query = _of(server_id, user_id, select(titles.c.month)).where(titles.c.month.is_not(None), _STANDS)
        return list(await self._connection.scalars(query.order_by(titles.c.month.desc())))

    async def tournaments_won(self, server_id: int | None, user_id: int) -> int:
        return await self._value(_of(server_id, user_id, select(func.count(titles.c.tournament_id)))) or 0

    async def of_month(self, server_id: int, month: str) -> list[int]:
        """An erased champion is a negative number."""
        query = select(titles.c.user_id).filter_by(server_id=server_id, month=month).where(_STANDS)
        return list(await self._connection.scalars(query.order_by(titles.c.id)))

    async def kept(self, server_id: int, month: str) -> set[int]:
        """Return those whose title for the month was given under an earlier rule, barred or not."""
        query = select(titles.c.user_id).filter_by(server_id=server_id, month=month, kept=True)
        return set(await self._connection.scalars(query))

    async def reigning(self, server_id: int) -> list[int]:
        """The champions of the last month that had any."""
        month = await self._value(
            select(func.max(titles.c.month)).filter_by(server_id=server_id).where(_STANDS)
        )
        return await self.of_month(server_id, month) if month else []

    async def give(self, server_id: int, user_ids: Collection[int], **what: Any) -> bool:
        """Let just these people hold a `month`'s title or a `tournament_id`'s. Return whether that is new."""
        held = await self._all(Title, select(titles).filter_by(server_id=server_id, **what))
        losing = [each.user_id for each in held if each.user_id not in user_ids and not each.kept]
        winning = sorted(set(user_ids) - {each.user_id for each in held})
        if losing:
            lost = delete(titles).filter_by(server_id=server_id, **what).where(titles.c.user_id.in_(losing))
            await self._connection.execute(lost)
        for user_id in winning:
            title = Title(server_id=server_id, user_id=user_id, **what)
            await self._connection.execute(insert(titles), vars(title))
        return bool(losing or winning)

    async def pass_over_absent(self, server_id: int, month: str) -> None:
        """Record which of a month's players have left the server or been erased by now."""
        games, away = rated_games.c, select(absences.c.user_id).filter_by(server_id=server_id)
        statement = insert_for(self._connection.dialect.name, passed_over).on_conflict_do_nothing()
        for seat in (games.x_id, games.o_id):
            players = select(games.server_id, games.month, seat).filter_by(server_id=server_id, month=month)
            absent = players.where(or_(seat < 0, seat.in_(away))).distinct()
            await self._connection.execute(statement.from_select(("server_id", "month", "user_id"), absent))

    async def passed_over(self, server_id: int, month: str) -> set[int]:
        query = select(passed_over.c.user_id).filter_by(server_id=server_id, month=month)
        return set(await self._connection.scalars(query))

    async def reset(self, server_id: int) -> None:
        """Take back every month's title."""
        monthly = delete(titles).filter_by(server_id=server_id).where(titles.c.month.is_not(None))
        await self._connection.execute(monthly)
        await self._connection.execute(delete(passed_over).filter_by(server_id=server_id))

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


def _of(server_id: int | None, user_id: int, query: Select[Any]) -> Select[Any]:
    theirs = query.where(titles.c.user_id == user_id)
    return theirs.where(titles.c.server_id == server_id) if server_id else theirs
