"""Working out a season's ratings again, once a moderator has changed which games count.

The games are read and added up without the lock, so play goes on. The lock is taken only to add the games
that have ended meanwhile, and to write what differs.
"""

from collections.abc import Iterable

from bot.model.chores import Chore, Task
from bot.model.clock import MINUTE
from bot.model.leaderboard import ALL_TIME, Tally
from bot.service.context import Context
from bot.service.leaderboard import titles
from bot.storage.database import Transaction

GAMES_A_READ = 2000  # about ten milliseconds of the event loop
TIME_TO_FINISH = MINUTE  # after which the worker takes a recount for interrupted


async def order(tx: Transaction, context: Context, server_id: int, months: Iterable[str]) -> list[str]:
    """Note that these months and the all-time table are out of date, and return those seasons."""
    seasons, due_at = [ALL_TIME, *sorted(set(months))], context.now + TIME_TO_FINISH
    for season in seasons:
        await tx.chores.add(Chore(server_id=server_id, task=Task.RECOUNT, season=season, due_at=due_at))
    return seasons


async def run(context: Context, server_id: int, season: str) -> None:
    """Bring a season up to date, if it is not. A ruling or an erasure meanwhile makes this start again."""
    while True:
        async with context.db.read() as tx:
            chore = await tx.chores.get(server_id, Task.RECOUNT, season)
        if chore is None or await _attempt(context, chore):
            return


async def _attempt(context: Context, chore: Chore) -> bool:
    server_id, season = chore.server_id, chore.season
    tally = Tally(server_id, season)
    last = await _add_games(context, chore, tally)
    async with context.db.read() as tx:
        stored = {rating.user_id: rating for rating in await tx.leaderboard.ratings(server_id, season)}
        histories = tally.histories if season == ALL_TIME else {}
        rewritten = await tx.leaderboard.differing_histories(server_id, histories)
    changed = {user_id for user_id, rating in tally.ratings.items() if rating != stored.get(user_id)}

    async with context.db.write(server_id) as tx:
        if not await tx.chores.finish(chore):
            return False
        for _, x_id, o_id, half_points in await tx.ledger.counted(server_id, season, last, None):
            tally.add(x_id, o_id, half_points)
            changed |= {x_id, o_id}
            rewritten |= {x_id, o_id}
        # Erased people are in the sums and in no table.
        await tx.leaderboard.save(tally.ratings[each] for each in changed if each > 0)
        await tx.leaderboard.remove(server_id, season, stored.keys() - tally.ratings.keys())
        if season == ALL_TIME:
            await tx.leaderboard.save_histories(
                server_id, {each: histories[each] for each in rewritten if each > 0}
            )
        elif await titles.is_closed(tx, context, server_id, season):
            await titles.crown(tx, context, server_id, season, tally)
    return True


async def _add_games(context: Context, chore: Chore, tally: Tally) -> int:
    """Add every game that counts so far, and return the ledger's number for the last."""
    last = 0
    while True:
        async with context.db.read() as tx:
            games = await tx.ledger.counted(chore.server_id, chore.season, last, GAMES_A_READ)
        if not games:
            return last
        for _, x_id, o_id, half_points in games:
            tally.add(x_id, o_id, half_points)
        last = games[-1][0]
