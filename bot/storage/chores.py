"""The chores that the timer is waiting to do."""

from collections.abc import Collection

from sqlalchemy import delete, select, update

from bot.model.chores import Chore
from bot.model.shards import ShardSet
from bot.storage.schema import chores
from bot.storage.sql import Connected, Queries, within


class Chores(Queries):
    def __init__(self, tx: Connected) -> None:
        super().__init__(tx)
        self.due_times: list[int] = []  # that this transaction has stored

    async def add(self, chore: Chore) -> None:
        await self._put(chores, vars(chore))
        self.due_times.append(chore.due_at)

    async def get(
        self, kind: str, *, server_id: int = 0, user_id: int = 0, subject: str = ""
    ) -> Chore | None:
        return await self._find(
            Chore, chores, kind=kind, server_id=server_id, user_id=user_id, subject=subject
        )

    async def first(self, shards: ShardSet, kinds: Collection[str]) -> Chore | None:
        """A chore of no server belongs to shard 0, as DMs do."""
        query = select(chores).where(within(shards, chores.c.server_id), chores.c.kind.in_(kinds))
        return next(iter(await self._all(Chore, query.order_by(chores.c.due_at).limit(1))), None)

    async def finish(self, chore: Chore) -> bool:
        """Remove the chore, unless it has been replaced or removed since it was read. True if that worked."""
        return bool((await self._connection.execute(delete(chores).filter_by(**_key(chore)))).rowcount)

    async def postpone(self, chore: Chore, until: int, retries: int = 0) -> bool:
        """Give the chore a new time, on the same condition."""
        self.due_times.append(until)
        query = update(chores).filter_by(**_key(chore)).values(due_at=until, retries=retries)
        return bool((await self._connection.execute(query)).rowcount)

    async def restart(self, kind: str, server_id: int) -> None:
        """Give these chores new tokens, so that work on them that is under way does not count."""
        query = update(chores).filter_by(kind=kind, server_id=server_id)
        await self._connection.execute(query.values(token=chores.c.token + "+"))

    async def cancel(self, *kinds: str, server_id: int = 0, user_id: int = 0) -> None:
        query = delete(chores).filter_by(server_id=server_id, user_id=user_id)
        await self._connection.execute(query.where(chores.c.kind.in_(kinds)))


def _key(chore: Chore) -> dict[str, object]:
    return {name: getattr(chore, name) for name in ("server_id", "user_id", "kind", "subject", "token")}
