"""The background work that leaderboards are waiting for."""

from sqlalchemy import delete, select, update

from bot.model.chores import Chore, Task
from bot.model.shards import ShardSet
from bot.storage.sql import Queries, within
from bot.storage.tables import chores


class Chores(Queries):
    async def add(self, chore: Chore) -> None:
        await self._put(chores, vars(chore))

    async def get(self, server_id: int, task: Task, season: str) -> Chore | None:
        return await self._find(Chore, chores, server_id=server_id, task=task, season=season)

    async def first(self, shards: ShardSet) -> Chore | None:
        ours = within(shards, chores.c.server_id)
        found = await self._all(Chore, select(chores).where(ours).order_by(chores.c.due_at).limit(1))
        return found[0] if found else None

    async def finish(self, chore: Chore) -> bool:
        """Remove it, unless it has been replaced or removed since it was read. Return whether that worked."""
        query = delete(chores).filter_by(server_id=chore.server_id, token=chore.token)
        return bool((await self._connection.execute(query)).rowcount)

    async def postpone(self, chore: Chore, until: int) -> None:
        query = update(chores).filter_by(server_id=chore.server_id, token=chore.token)
        await self._connection.execute(query.values(due_at=until))

    async def clear(self, server_id: int) -> None:
        await self._connection.execute(delete(chores).filter_by(server_id=server_id))
