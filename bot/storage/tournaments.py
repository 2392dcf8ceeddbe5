"""The queries about tournaments."""

from functools import cached_property

from sqlalchemy import ColumnElement, and_, case, delete, select, update

from bot.model.message import Priority
from bot.model.shards import ShardSet
from bot.model.tournament import Stage, Tournament
from bot.storage.columns import Row, tournament_from, tournament_row
from bot.storage.items import ItemRows
from bot.storage.schema import involvements, tournaments

_ACTIVE = tournaments.c.stage.in_([Stage.SIGN_UP, Stage.RUNNING])
# Only an arena has a deadline while it runs.
_TIMED = and_(tournaments.c.stage == Stage.RUNNING, tournaments.c.deadline > 0)
_TICKING = and_(tournaments.c.due_at > 0, _TIMED)  # which is not so while the bot is out of its server


class Tournaments(ItemRows[Tournament]):
    table = tournaments
    kind = Tournament
    _from_row, _to_row = staticmethod(tournament_from), staticmethod(tournament_row)
    _priority = case((tournaments.c.post_at > 0, int(Priority.NOTICE)), else_=int(Priority.REDRAW))

    async def save(self, item: Tournament) -> None:
        known = self._involved.get(item.id, None if item.id else set())
        if known is None:
            named = select(involvements.c.user_id).filter_by(tournament_id=item.id)
            known = set(await self._connection.scalars(named))
        await super().save(item)
        self._involved[item.id] = involved = item.involved
        if gone := known - involved:
            rows = delete(involvements).filter_by(tournament_id=item.id)
            await self._connection.execute(rows.where(involvements.c.user_id.in_(gone)))
        key = {"tournament_id": item.id, "server_id": item.server_id}
        await self._put_all(involvements, [key | {"user_id": each} for each in involved - known])

    async def get(self, row_id: int) -> Tournament | None:
        if found := await super().get(row_id):
            self._involved[row_id] = found.involved
        return found

    @cached_property
    def _involved(self) -> dict[int, set[int]]:
        """Whom each tournament names, as this transaction knows it to be stored."""
        return {}

    async def ids_involving(self, user_id: int, *stages: Stage, server_id: int | None = None) -> list[int]:
        query = select(tournaments.c.id).join(involvements, involvements.c.tournament_id == tournaments.c.id)
        query = query.where(involvements.c.user_id == user_id, tournaments.c.stage.in_(stages))
        query = query.where(involvements.c.server_id == server_id) if server_id else query
        return sorted(await self._connection.scalars(query))

    async def won_by(self, server_id: int, user_id: int) -> list[int]:
        """Return the ids of the rated tournaments in which they came first, with the title or without."""
        found = []
        for row in await self.entries(await self.ids_involving(user_id, Stage.FINISHED, server_id=server_id)):
            own = (each for each in row["entrants"] or () if each["user_id"] == user_id)
            if row["rated"] and any((each.get("final") or [None])[0] == 1 for each in own):
                found.append(row["id"])
        return found

    async def entries(self, ids: list[int]) -> list[Row]:
        """Return who was in these tournaments, and not their pairings, which are most of their size."""
        names = "id server_id rated title organiser_id entrants removed acts"
        query = select(*(tournaments.c[name] for name in names.split())).where(tournaments.c.id.in_(ids))
        return list((await self._connection.execute(query.order_by(tournaments.c.id))).mappings())

    async def active_in_server(self, server_id: int) -> list[Tournament]:
        return await self._where(tournaments.c.server_id == server_id, _ACTIVE)

    async def latest_in(self, server_id: int, channel_id: int) -> Tournament | None:
        query = select(tournaments).filter_by(server_id=server_id, channel_id=channel_id)
        found = await self._items(query.order_by(tournaments.c.id.desc()).limit(1))
        return found[0] if found else None

    async def any_timed(self) -> bool:
        return await self._value(select(tournaments.c.id).where(_TICKING).limit(1)) is not None

    async def pause(self, server_id: int) -> None:
        """Take a server's tournaments off the schedule. Saving one puts it back."""
        await self._connection.execute(update(tournaments).filter_by(server_id=server_id).values(due_at=None))

    async def refund(self, shards: ShardSet, gap: int, now: int) -> None:
        await self._extend(and_(_TICKING, self._within(shards)), gap, now)

    async def refund_server(self, server_id: int, gap: int, now: int) -> None:
        await self._extend(and_(_TIMED, tournaments.c.server_id == server_id), gap, now)

    async def _extend(self, chosen: ColumnElement[bool], gap: int, now: int) -> None:
        """Add to the time of these arenas, and redraw them."""
        columns = tournaments.c
        times = {name: columns[name] + gap for name in ("deadline", "pair_at", "due_at")}
        extended = update(tournaments).where(chosen).values(**times, look=columns.look + 1, retry_at=now)
        await self._connection.execute(extended)
