"""The queue of background work on leaderboards."""

from bot.model.chores import Chore
from bot.model.shards import ShardSet
from bot.service.context import Context


async def first(context: Context, shards: ShardSet) -> Chore | None:
    async with context.db.read() as tx:
        return await tx.chores.first(shards)


async def postpone(context: Context, chore: Chore, delay: int) -> None:
    async with context.db.write(chore.server_id) as tx:
        await tx.chores.postpone(chore, context.now + delay)
