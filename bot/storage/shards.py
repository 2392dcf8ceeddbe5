"""Each shard's heartbeat."""

from sqlalchemy import delete, select

from bot.model.shards import Lease
from bot.storage.schema import shards
from bot.storage.sql import Queries


class Shards(Queries):
    async def leases(self) -> list[Lease]:
        return await self._all(Lease, select(shards).order_by(shards.c.shard_id))

    async def save(self, lease: Lease) -> None:
        await self._put(shards, vars(lease))

    async def clear(self) -> None:
        await self._connection.execute(delete(shards))
