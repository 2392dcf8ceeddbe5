"""Who is still in a server. Discord announces that only with a privileged intent, so the bot asks."""

from collections.abc import Collection

from bot.features.leaderboard.model.ratings import ALL_TIME, Task
from bot.features.leaderboard.queries import Ratings
from bot.model.clock import DAY
from bot.service import hooks
from bot.service.context import Context
from bot.storage.database import Transaction

CHECK_EVERY = DAY


@hooks.person_seen.listen
async def _mark_present(tx: Transaction, server_id: int, user_id: int) -> None:
    await Ratings(tx).mark_present(server_id, [user_id])


async def keep_checking(tx: Transaction, server_id: int, now: int) -> None:
    if await tx.chores.get(Task.CHECK_MEMBERS, server_id=server_id, subject=ALL_TIME) is None:
        await tx.chores.add(Task.CHECK_MEMBERS.chore(server_id, now + CHECK_EVERY))


async def listed(context: Context, server_id: int, season: str, most: int | None = None) -> list[int]:
    """Return a table's players, best first, including those who are hidden."""
    async with context.db.read() as tx:
        return await Ratings(tx).players(server_id, season, most)


async def in_hall(context: Context, server_id: int) -> list[int]:
    async with context.db.read() as tx:
        return await Ratings(tx).hall_players(server_id)


async def note(context: Context, server_id: int, asked: Collection[int], present: Collection[int]) -> None:
    async with context.db.read() as tx:
        was_away = await Ratings(tx).away(server_id, asked)
    away = set(asked) - set(present)
    if away != was_away:
        async with context.db.write(server_id) as tx:
            await Ratings(tx).mark_away(server_id, away)
            await Ratings(tx).mark_present(server_id, present)
