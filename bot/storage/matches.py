"""The queries about matches."""

from sqlalchemy import (
    BigInteger,
    Column,
    ColumnElement,
    and_,
    bindparam,
    case,
    func,
    literal,
    or_,
    select,
    union,
    update,
)

from bot.model.clock import TIME_CONTROLS, UNTIMED
from bot.model.match import Match
from bot.model.match_state import Kind, Status
from bot.model.message import Priority
from bot.model.shards import ShardSet
from bot.storage.columns import Row, match_from, match_row
from bot.storage.items import ItemRows
from bot.storage.schema import matches

_BEGUN = Status.RUNNING, Status.FINISHED
_OPEN = matches.c.status.in_([Status.INVITED, Status.RUNNING])
_HAS_LIVE_CLOCK = matches.c.clock.in_([name for name, control in TIME_CONTROLS.items() if control.bank])
_LIVE = and_(matches.c.status == Status.RUNNING, _HAS_LIVE_CLOCK)
_OWN = matches.alias("own")
# Receipts are stored without their servers' locks. Waiting for a row could deadlock, and would hold up all
# the servers of the batch, so one that is being written is left out.
_UNLESS_BUSY = select(_OWN.c.id).where(_OWN.c.id == bindparam("row_id")).with_for_update(skip_locked=True)
_MARK_SHOWN = (
    update(matches)
    .where(matches.c.id == _UNLESS_BUSY.scalar_subquery(), matches.c.look == bindparam("seen"))
    .where(matches.c.post_at.is_(None), ~matches.c.ping_due)
    .where(matches.c.left_behind.is_(None), ~matches.c.moving)
    .values(shown=matches.c.look, retry_at=None, retries=0)
)


def _seated(user_id: int, *statuses: Status) -> ColumnElement[bool]:
    # The status stands in both halves so that each can use its index.
    return or_(
        *(and_(seat == user_id, matches.c.status.in_(statuses)) for seat in (matches.c.x_id, matches.c.o_id))
    )


class Matches(ItemRows[Match]):
    table = matches
    kind = Match
    _from_row, _to_row = staticmethod(match_from), staticmethod(match_row)
    _priority = case(
        (_LIVE, int(Priority.LIVE)),
        (or_(matches.c.ping_due, matches.c.wants_thread, matches.c.post_at > 0), int(Priority.NOTICE)),
        else_=int(Priority.REDRAW),
    )

    def _is_late(self, due_by: int) -> ColumnElement[bool]:
        return or_(super()._is_late(due_by), and_(matches.c.due_at <= due_by, matches.c.think_at <= due_by))

    async def of_player(self, user_id: int, *statuses: Status) -> list[Match]:
        return await self._where(_seated(user_id, *statuses))

    async def ids_of_player(self, user_id: int) -> list[int]:
        query = select(matches.c.id).where(or_(matches.c.x_id == user_id, matches.c.o_id == user_id))
        return sorted(await self._connection.scalars(query))

    async def columns_of(self, ids: list[int], names: list[str]) -> list[Row]:
        """Return them as stored, which includes damaged ones, and spares replaying thousands of games."""
        query = select(*(matches.c[name] for name in names)).where(matches.c.id.in_(ids))
        return list((await self._connection.execute(query.order_by(matches.c.id))).mappings())

    async def _latest(
        self,
        user_id: int,
        statuses: tuple[Status, ...],
        by: Column[int],
        most: int,
        *only: ColumnElement[bool],
    ) -> list[int]:
        """Return the ids of a person's latest games. Each part reads only the end of one index."""
        parts = (
            select(matches.c.id, by.label("rank"))
            .where(seat == user_id, matches.c.status == status, *only)
            .order_by(by.desc(), matches.c.id.desc())
            .limit(most)
            .subquery()
            for seat in (matches.c.x_id, matches.c.o_id)
            for status in statuses
        )
        rows = await self._connection.execute(union(*(select(part) for part in parts)))
        return [row_id for row_id, _rank in sorted(rows, key=lambda row: row[::-1], reverse=True)[:most]]

    async def rows_of_tournament(self, server_id: int | None, tournament_id: int) -> list[Row]:
        query = select(matches).filter_by(server_id=server_id, tournament_id=tournament_id)
        return list((await self._connection.execute(query.order_by(matches.c.id))).mappings())

    async def ids_to_watch(self, server_id: int | None, tournament_id: int) -> list[int]:
        """Those under way come first, and then the latest. One that ended with no move has nothing to see."""
        query = select(matches.c.id).filter_by(server_id=server_id, tournament_id=tournament_id)
        query = query.where(or_(_OPEN, matches.c.moves != "")).order_by(_OPEN.desc(), matches.c.id.desc())
        return list(await self._connection.scalars(query))

    async def with_ids(self, ids: list[int]) -> list[Match]:
        return sorted(await self._where(matches.c.id.in_(ids)), key=lambda match: ids.index(match.id))

    async def tournament_in(self, server_id: int, thread_id: int) -> int | None:
        """Return the id of the tournament whose games are played in this thread, if there is one."""
        query = select(func.max(matches.c.tournament_id)).where(matches.c.home_id != thread_id)
        return await self._value(query.filter_by(server_id=server_id, channel_id=thread_id))

    async def last_id_between(self, one: int, other: int, after: int) -> int:
        """Return the id of the last game that two people have begun, or `after` if that is later."""
        seats = (
            and_(matches.c.x_id == one, matches.c.o_id == other),
            and_(matches.c.x_id == other, matches.c.o_id == one),
        )
        begun = matches.c.status.in_(_BEGUN), matches.c.id > after
        query = select(func.max(matches.c.id)).where(or_(*(and_(each, *begun) for each in seats)))
        return await self._value(query) or after

    async def with_ai_to_move(self, shards: ShardSet) -> list[Match]:
        return await self._where(
            matches.c.status == Status.RUNNING, matches.c.think_at > 0, self._within(shards)
        )

    async def played(self, user_id: int, offset: int, limit: int) -> list[Match]:
        """Running and finished games, latest first."""
        ids = await self._latest(user_id, _BEGUN, matches.c.id, offset + limit)
        return await self.with_ids(ids[offset:])

    async def count_played(self, user_id: int) -> int:
        # One count for each seat needs only the indexes. In a solo game both seats are the person's.
        as_x, as_o = (
            select(func.count()).where(seat == user_id, matches.c.status.in_(_BEGUN)).scalar_subquery()
            for seat in (matches.c.x_id, matches.c.o_id)
        )
        solo = select(func.count()).where(matches.c.x_id == user_id, matches.c.status.in_(_BEGUN))
        return (
            await self._value(
                select(as_x + as_o - solo.where(matches.c.o_id + 0 == user_id).scalar_subquery())
            )
            or 0
        )

    async def count_finished(self, user_id: int, *, most: int) -> int:
        query = select(matches.c.id).where(_seated(user_id, Status.FINISHED), matches.c.moves != "")
        return len((await self._connection.execute(query.limit(most))).all())

    async def last_finished(self, user_id: int) -> Match | None:
        ids = await self._latest(user_id, (Status.FINISHED,), matches.c.ended_at, 1, matches.c.moves != "")
        return await self.get(ids[0]) if ids else None

    async def mark_shown(self, versions: dict[int, int]) -> None:
        """Record that these versions are on screen, for the matches that have not changed since."""
        rows = [{"row_id": row_id, "seen": version} for row_id, version in versions.items()]
        await self._connection.execute(_MARK_SHOWN, rows)

    async def open_in_server(self, server_id: int) -> list[Match]:
        return await self._where(matches.c.server_id == server_id, _OPEN)

    async def open_challenges(self, channel_id: int, now: int) -> list[Match]:
        """Return those that anyone in the channel may join, oldest first."""
        found = await self._where(matches.c.status == Status.INVITED, matches.c.channel_id == channel_id)
        return [each for each in found if each.invitee_id is None and now <= (each.deadline or 0)]

    async def of_channel(self, channel_id: int) -> Match | None:
        """Return the running game in which the whole channel votes."""
        here = matches.c.status == Status.RUNNING, matches.c.channel_id == channel_id
        return next(iter(await self._where(*here, matches.c.kind == Kind.CHANNEL)), None)

    async def is_thread_of_a_game(self, thread_id: int, parent_id: int) -> bool:
        query = select(matches.c.id).filter_by(channel_id=thread_id, tournament_id=None, home_id=parent_id)
        return await self._value(query.limit(1)) is not None

    async def ended_in(self, user_id: int, channel_id: int, since: int) -> Match | None:
        """Return the person's last game that has finished in this channel or one of its threads."""
        here = or_(matches.c.channel_id == channel_id, matches.c.home_id == channel_id)
        recent = here, matches.c.ended_at > since
        ids = await self._latest(user_id, (Status.FINISHED,), matches.c.ended_at, 1, *recent)
        return await self.get(ids[0]) if ids else None

    async def live(self, shards: ShardSet) -> list[Match]:
        return await self._where(_LIVE, self._within(shards))

    async def any_live(self) -> bool:
        return await self._value(select(matches.c.id).where(_LIVE).limit(1)) is not None

    async def pause(self, server_id: int) -> None:
        """Take a server's open games off the schedule. Saving one puts it back."""
        paused = update(matches).where(_OPEN, matches.c.server_id == server_id)
        await self._connection.execute(paused.values(due_at=None))

    async def refund_server(self, server_id: int, since: int, now: int) -> None:
        await self._postpone(matches.c.server_id == server_id, since, now)

    async def refund(self, shards: ShardSet, since: int, now: int, *, redraw_slow: bool) -> None:
        """Give back the time from `since` to `now`, and redraw the deadlines that moved noticeably."""
        await self._postpone(self._within(shards), since, now)
        columns = matches.c
        shows_time = or_(columns.clock != UNTIMED, columns.reminded, columns.status == Status.INVITED)
        redrawn = update(matches).where(
            _OPEN,
            self._within(shards),
            or_(shows_time if redraw_slow else _HAS_LIVE_CLOCK, columns.kind == Kind.CHANNEL),
        )
        await self._connection.execute(redrawn.values(look=columns.look + 1, retry_at=now))

    async def _postpone(self, chosen: ColumnElement[bool], since: int, now: int) -> None:
        columns = matches.c
        gap = literal(now, BigInteger) - case((columns.turn_at > since, columns.turn_at), else_=since)
        names = "deadline", "turn_at", "notice_at", "remind_at", "due_at"
        await self._connection.execute(
            update(matches).where(_OPEN, chosen).values({name: columns[name] + gap for name in names})
        )

    async def call_back(self, shards: ShardSet, now: int, grace: int) -> None:
        """Ping the movers in live games, and give them `grace` more for this move."""
        columns = matches.c
        times = {name: columns[name] + grace for name in ("deadline", "turn_at")}
        called = update(matches).where(_LIVE, columns.turn_at > 0, columns.due_at > 0, self._within(shards))
        await self._connection.execute(called.values(**times, notice_at=now, due_at=now))
