"""Loading and saving matches and tournaments."""

from collections.abc import Callable
from functools import cache
from typing import Any, ClassVar, Generic, TypeVar

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Table,
    Update,
    and_,
    bindparam,
    case,
    delete,
    func,
    insert,
    literal,
    or_,
    select,
    true,
    update,
)
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.model.clock import TIME_CONTROLS, UNTIMED
from bot.model.item import Item
from bot.model.match import Match, Status
from bot.model.shards import ShardSet
from bot.model.tournament import Stage, Tournament
from bot.storage.columns import Row, match_from, match_row, tournament_from, tournament_row
from bot.storage.locks import EVERYWHERE
from bot.storage.sql import Queries
from bot.storage.tables import matches, seats, tournaments

D = TypeVar("D", bound=Item)
_UNKNOWN = object()
# `mark_shown` changes these without the row's lock, so what was read of them may be out of date.
_ALWAYS_WRITTEN = dict.fromkeys(("due_at", "retry_at"), _UNKNOWN)
_LIVE_CLOCKS = [name for name, control in TIME_CONTROLS.items() if control.bank]


@cache
def _update(table: Table) -> Update:
    return update(table).where(table.c.id == bindparam("row_id"))


_MARK_SHOWN = (
    _update(matches)
    .where(matches.c.look == bindparam("seen"), matches.c.retry_at.is_not(None), ~matches.c.ping_due)
    .values(shown=matches.c.look, retry_at=None, retries=0, due_at=bindparam("next_due"))
)


class ItemRows(Queries, Generic[D]):
    """The rows of one kind of item, within a transaction that holds `lock`."""

    table: ClassVar[Table]
    kind: type[D]
    _from_row: Callable[[Row], D]
    _to_row: Callable[[D], dict[str, Any]]

    def __init__(self, connection: AsyncConnection, lock: int | None, saved: list[Item]) -> None:
        super().__init__(connection)
        self._lock, self._saved = lock, saved
        self._stored: dict[int, dict[str, Any]] = {}  # each row's values as this transaction knows them

    async def _where(self, *conditions: ColumnElement[bool]) -> list[D]:
        return await self._all(self.kind, select(self.table).where(*conditions).order_by(self.table.c.id))

    def _build(self, kind: Any, row: Row) -> Any:
        return self._from_row(row)

    async def get(self, row_id: int) -> D | None:
        if item := await self._find(self.kind, self.table, id=row_id):
            self._stored[row_id] = self._to_row(item) | _ALWAYS_WRITTEN
        return item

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

    async def due(self, now: int, shards: ShardSet, limit: int) -> list[D]:
        columns = self.table.c
        query = select(self.table).where(columns.due_at <= now, self._within(shards))
        return await self._all(self.kind, query.order_by(columns.due_at).limit(limit))

    async def next_due(self, shards: ShardSet) -> int | None:
        due_at = self.table.c.due_at
        return await self._value(
            select(due_at).where(due_at > 0, self._within(shards)).order_by(due_at).limit(1)
        )

    async def interrupted(self, shards: ShardSet, due_by: int) -> list[D]:
        """Those with an edit or an AI turn under way that should have been done by `due_by`."""
        late = or_(*(lease <= due_by for lease in self._leases()))
        query = select(self.table).where(self.table.c.due_at <= due_by, late, self._within(shards))
        return await self._all(self.kind, query)

    def _within(self, shards: ShardSet) -> ColumnElement[bool]:
        if len(shards.ids) == shards.count:
            return true()
        # This is `ShardSet.shard_of` in SQL.
        return (func.coalesce(self.table.c.guild_id, 0) // (1 << 22) % shards.count).in_(shards.ids)

    def _leases(self) -> list[ColumnElement[int]]:
        return [self.table.c.retry_at]


def _seated(user_id: int, *statuses: Status) -> ColumnElement[bool]:
    # The status stands in both halves so that each can use its index.
    return or_(
        *(and_(seat == user_id, matches.c.status.in_(statuses)) for seat in (matches.c.x_id, matches.c.o_id))
    )


class Matches(ItemRows[Match]):
    table = matches
    kind = Match
    _from_row, _to_row = staticmethod(match_from), staticmethod(match_row)

    def _leases(self) -> list[ColumnElement[int]]:
        return [*super()._leases(), matches.c.think_at]

    async def of_player(self, user_id: int, *statuses: Status) -> list[Match]:
        return await self._where(_seated(user_id, *(statuses or Status)))

    async def played(self, user_id: int, offset: int, limit: int) -> list[Match]:
        """Running and finished games, latest first."""
        query = select(matches).where(_seated(user_id, Status.RUNNING, Status.FINISHED))
        return await self._all(Match, query.order_by(matches.c.id.desc()).offset(offset).limit(limit))

    async def count_played(self, user_id: int) -> int:
        return (
            await self._value(select(func.count()).where(_seated(user_id, Status.RUNNING, Status.FINISHED)))
            or 0
        )

    async def count_finished(self, user_id: int, *, most: int) -> int:
        query = select(matches.c.id).where(_seated(user_id, Status.FINISHED), matches.c.moves != "")
        return len((await self._connection.execute(query.limit(most))).all())

    async def last_finished(self, user_id: int) -> Match | None:
        query = select(matches).where(_seated(user_id, Status.FINISHED), matches.c.moves != "")
        found = await self._all(
            Match, query.order_by(matches.c.ended_at.desc(), matches.c.id.desc()).limit(1)
        )
        return found[0] if found else None

    async def mark_shown(self, seen: list[Match]) -> None:
        """Record that these versions are on screen, for those that have not changed since."""
        rows = [
            {
                "row_id": each.id,
                "seen": each.message.version,
                "next_due": min(filter(None, each.times), default=None),
            }
            for each in seen
        ]
        await self._connection.execute(_MARK_SHOWN, rows)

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

    async def postpone(self, shards: ShardSet, since: int, now: int, *, redraw_slow: bool) -> None:
        """Give back the time from `since` to `now`, and redraw the deadlines that moved noticeably.

        `due_at` may be early after this, which only wakes the scheduler once for nothing.
        """
        columns = matches.c
        waiting = and_(columns.status.in_([Status.INVITED, Status.RUNNING]), self._within(shards))
        gap = literal(now, BigInteger) - case((columns.turn_at > since, columns.turn_at), else_=since)
        times = {name: columns[name] + gap for name in ("deadline", "turn_at", "notice_at", "remind_at")}
        await self._connection.execute(update(matches).where(waiting).values(times))
        visible: ColumnElement[bool] = columns.clock.in_(_LIVE_CLOCKS)
        if redraw_slow:
            visible = or_(columns.clock != UNTIMED, columns.reminded, columns.status == Status.INVITED)
        redrawn = update(matches).where(waiting, visible)
        await self._connection.execute(redrawn.values(look=columns.look + 1, retry_at=now, due_at=now))

    async def call_back(self, shards: ShardSet, now: int, grace: int) -> None:
        """Ping the movers in live games, and give them `grace` more for this move."""
        columns = matches.c
        ticking = columns.status == Status.RUNNING, columns.clock.in_(_LIVE_CLOCKS), columns.turn_at > 0
        times = {name: columns[name] + grace for name in ("deadline", "turn_at")}
        called = update(matches).where(*ticking, self._within(shards))
        await self._connection.execute(called.values(**times, notice_at=now, due_at=now))


class Tournaments(ItemRows[Tournament]):
    table = tournaments
    kind = Tournament
    _from_row, _to_row = staticmethod(tournament_from), staticmethod(tournament_row)

    async def in_server(self, server_id: int) -> list[Tournament]:
        return await self._where(tournaments.c.server_id == server_id)

    async def active_in_server(self, server_id: int) -> list[Tournament]:
        stage = tournaments.c.stage.in_([Stage.SIGN_UP, Stage.RUNNING])
        return await self._where(tournaments.c.server_id == server_id, stage)
