"""Working out a season's ratings again, once a moderator has changed which games count.

The games are read and added up without the lock, so play goes on. The lock is taken only to add the games
that have ended meanwhile, and to write what differs.
"""

from collections.abc import Iterable

from bot.features.leaderboard.model.ratings import ALL_TIME, Tally, Task
from bot.features.leaderboard.queries import Ledger, Ratings
from bot.features.leaderboard.service import titles
from bot.model.chores import Chore
from bot.model.clock import MINUTE, Moment
from bot.service import hooks
from bot.service.context import Context
from bot.storage.database import Transaction

GAMES_A_READ = 2000  # about ten milliseconds of the event loop
TIME_TO_FINISH = MINUTE  # after which the timer takes a recount for interrupted


async def order(tx: Transaction, context: Context, server_id: int, months: Iterable[str]) -> list[str]:
    """Note that these months and the all-time table are out of date, and return those seasons."""
    seasons, due_at = [ALL_TIME, *sorted(set(months))], context.now + TIME_TO_FINISH
    for season in seasons:
        await tx.chores.add(Task.RECOUNT.chore(server_id, due_at, season))
    return seasons


@hooks.erasing_person.listen
async def _erase_person(tx: Transaction, user_id: int, _moment: Moment) -> None:
    for server_id in await Ledger(tx).disguise(user_id):
        await tx.chores.restart(Task.RECOUNT, server_id)  # a recount under way would write their rating back
    await Ledger(tx).erase_from_rulings(user_id)


async def run(context: Context, server_id: int, season: str) -> None:
    """Bring a season up to date, if it is not. A ruling or an erasure meanwhile makes this start again."""
    while True:
        async with context.db.read() as tx:
            chore = await tx.chores.get(Task.RECOUNT, server_id=server_id, subject=season)
        if chore is None or await _attempt(context, chore):
            return


async def _attempt(context: Context, chore: Chore) -> bool:
    server_id, season = chore.server_id, chore.subject
    tally = Tally(server_id, season)
    last = await _add_games(context, chore, tally)
    async with context.db.read() as tx:
        stored = {rating.user_id: rating for rating in await Ratings(tx).ratings(server_id, season)}
        histories = tally.histories if season == ALL_TIME else {}
        rewritten = await Ratings(tx).differing_histories(server_id, histories)
    changed = {user_id for user_id, rating in tally.ratings.items() if rating != stored.get(user_id)}

    async with context.db.write(server_id) as tx:
        if not await tx.chores.finish(chore):
            return False
        for _, x_id, o_id, half_points in await Ledger(tx).counted(server_id, season, last, None):
            tally.add(x_id, o_id, half_points)
            changed |= {x_id, o_id}
            rewritten |= {x_id, o_id}
        # Erased people are in the sums and in no table.
        await Ratings(tx).save(tally.ratings[each] for each in changed if each > 0)
        await Ratings(tx).remove(server_id, season, stored.keys() - tally.ratings.keys())
        if season == ALL_TIME:
            await Ratings(tx).save_histories(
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
            games = await Ledger(tx).counted(chore.server_id, chore.subject, last, GAMES_A_READ)
        if not games:
            return last
        for _, x_id, o_id, half_points in games:
            tally.add(x_id, o_id, half_points)
        last = games[-1][0]
