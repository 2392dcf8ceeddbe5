"""Loading and saving matches and tournaments."""

from dataclasses import asdict
from typing import Any, ClassVar, Generic, TypeVar

from sqlalchemy import (
    ColumnElement,
    Table,
    and_,
    bindparam,
    case,
    delete,
    func,
    insert,
    or_,
    select,
    update,
)
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.model.clock import CLOCKS, UNTIMED, Clock
from bot.model.displayed import Displayed
from bot.model.match import Match, Status
from bot.model.tournament import Entrant, Pairing, Stage, Tournament
from bot.storage.sql import Queries
from bot.storage.tables import matches, seats, tournaments

D = TypeVar("D", bound=Displayed)
_LIVE_CLOCKS = [name for name in CLOCKS if Clock.named(name).bank]


class DisplayedRows(Queries, Generic[D]):
    table: ClassVar[Table]
    kind: type[D]

    def __init__(self, connection: AsyncConnection, saved: list[Displayed]) -> None:
        super().__init__(connection)
        self._saved = saved

    async def _where(self, *conditions: ColumnElement[bool]) -> list[D]:
        return await self._all(self.kind, select(self.table).where(*conditions).order_by(self.table.c.id))

    def _values(self, item: D) -> dict[str, Any]:
        return {**vars(item), "due_at": item.due_at}

    async def get(self, row_id: int) -> D | None:
        found = await self._where(self.table.c.id == row_id)
        return found[0] if found else None

    async def save(self, item: D) -> None:
        """Store `item`, giving it an id if it is new. The database announces it after the commit."""
        values = self._values(item)
        if values.pop("id"):
            statement = update(self.table).where(self.table.c.id == bindparam("row_id"))
            await self._connection.execute(statement, {**values, "row_id": item.id})
        else:
            added = await self._connection.execute(insert(self.table).returning(self.table.c.id), values)
            item.id = added.scalar_one()
        self._saved.append(item)

    async def delete(self, item: D) -> None:
        await self._connection.execute(delete(self.table).where(self.table.c.id == item.id))

    async def due(self, now: int, limit: int) -> list[int]:
        columns = self.table.c
        query = select(columns.id).where(columns.due_at <= now).order_by(columns.due_at).limit(limit)
        return list(await self._connection.scalars(query))

    async def next_due(self) -> int | None:
        return await self._value(select(func.min(self.table.c.due_at)))

    async def interrupted(self) -> list[D]:
        """Those with work under way, which a stopped process may have dropped."""
        # `> 0` makes the index skip the finished ones, which are nearly all.
        query = select(self.table).where(self.table.c.due_at > 0, self._under_way())
        return await self._all(self.kind, query)

    def _under_way(self) -> ColumnElement[bool]:
        return self.table.c.retry_at.is_not(None)


class Matches(DisplayedRows[Match]):
    table = matches
    kind = Match

    def _under_way(self) -> ColumnElement[bool]:
        return or_(super()._under_way(), matches.c.think_at.is_not(None))

    async def of_player(self, user_id: int, *statuses: Status) -> list[Match]:
        # The status stands in both halves so that each can use its index.
        status = matches.c.status.in_(statuses or list(Status))
        return await self._where(
            or_(and_(matches.c.x_id == user_id, status), and_(matches.c.o_id == user_id, status))
        )

    async def open_in_server(self, server_id: int) -> list[Match]:
        status = matches.c.status.in_([Status.INVITED, Status.RUNNING])
        return await self._where(matches.c.server_id == server_id, status)

    async def seated(self, channel_id: int, user_id: int) -> Match | None:
        seat = select(seats.c.match_id).filter_by(channel_id=channel_id, user_id=user_id)
        found = await self._where(matches.c.id == seat.scalar_subquery())
        return found[0] if found else None

    async def seat(self, match: Match) -> None:
        taken = [
            {"channel_id": match.home_id, "user_id": each, "match_id": match.id} for each in match.people
        ]
        await self._connection.execute(insert(seats), taken)

    async def unseat(self, match: Match) -> None:
        await self._connection.execute(delete(seats).filter_by(match_id=match.id))

    async def any_live(self) -> bool:
        query = select(matches.c.id).where(
            matches.c.status == Status.RUNNING, matches.c.clock.in_(_LIVE_CLOCKS)
        )
        return await self._connection.scalar(query.limit(1)) is not None

    async def postpone(self, since: int, now: int, *, redraw_slow: bool) -> None:
        """Give back the time from `since` to `now`, and redraw the deadlines that moved noticeably.

        `due_at` may be early after this, which only costs the timer one look.
        """
        columns = matches.c
        waiting = columns.status.in_([Status.INVITED, Status.RUNNING])
        gap = now - case((columns.turn_at > since, columns.turn_at), else_=since)
        times = {name: columns[name] + gap for name in ("deadline", "turn_at", "notice_at", "remind_at")}
        await self._connection.execute(update(matches).where(waiting).values(times))
        visible: ColumnElement[bool] = columns.clock.in_(_LIVE_CLOCKS)
        if redraw_slow:
            visible = or_(columns.clock != UNTIMED, columns.reminded, columns.status == Status.INVITED)
        redrawn = update(matches).where(waiting, visible)
        await self._connection.execute(redrawn.values(look=columns.look + 1, retry_at=now, due_at=now))


class Tournaments(DisplayedRows[Tournament]):
    table = tournaments
    kind = Tournament

    async def _all(self, kind: Any, query: Any) -> list[Any]:
        found = await super()._all(kind, query)
        for each in found:
            each.entrants = [Entrant(**entrant) for entrant in each.entrants]
            each.pairings = [Pairing(**pairing) for pairing in each.pairings]
        return found

    def _values(self, item: Tournament) -> dict[str, Any]:
        return {**asdict(item), "due_at": item.due_at}

    async def in_server(self, server_id: int) -> list[Tournament]:
        return await self._where(tournaments.c.server_id == server_id)

    async def active_in_server(self, server_id: int) -> list[Tournament]:
        stage = tournaments.c.stage.in_([Stage.SIGN_UP, Stage.RUNNING])
        return await self._where(tournaments.c.server_id == server_id, stage)
