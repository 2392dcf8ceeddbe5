"""The queries about tournaments."""

from sqlalchemy import ColumnElement, and_, case, select, update

from bot.model.message import Priority
from bot.model.shards import ShardSet
from bot.model.tournament import Stage, Tournament
from bot.storage.columns import tournament_from, tournament_row
from bot.storage.items import ItemRows
from bot.storage.tables import tournaments

_ACTIVE = tournaments.c.stage.in_([Stage.SIGN_UP, Stage.RUNNING])
# Only an arena has a deadline while it runs.
_TIMED = and_(tournaments.c.stage == Stage.RUNNING, tournaments.c.deadline > 0)
_TICKING = and_(tournaments.c.due_at > 0, _TIMED)  # which is not so while the bot is out of its server


class Tournaments(ItemRows[Tournament]):
    table = tournaments
    kind = Tournament
    _from_row, _to_row = staticmethod(tournament_from), staticmethod(tournament_row)
    _priority = case((tournaments.c.post_at > 0, int(Priority.NOTICE)), else_=int(Priority.REDRAW))

    async def in_server(self, server_id: int) -> list[Tournament]:
        return await self._where(tournaments.c.server_id == server_id)

    async def active_in_server(self, server_id: int) -> list[Tournament]:
        return await self._where(tournaments.c.server_id == server_id, _ACTIVE)

    async def latest_in(self, server_id: int, channel_id: int) -> Tournament | None:
        query = select(tournaments).filter_by(server_id=server_id, channel_id=channel_id)
        found = await self._items(query.order_by(_ACTIVE.desc(), tournaments.c.id.desc()).limit(1))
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
