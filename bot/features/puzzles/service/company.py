"""Who has solved the daily puzzle from a server's post."""

from typing import NamedTuple

from bot.features.puzzles.model import Attempt, DailyPost, Mode, PostSolver, State
from bot.features.puzzles.queries import PostSolvers, Solvers, Subscriptions
from bot.model.chores import Chore
from bot.model.clock import DAY, SECOND, Moment
from bot.model.people import Person
from bot.service import hooks
from bot.service.context import Context, Request
from bot.storage.database import Transaction

LIST_SOLVERS = "list_solvers"  # a kind of chore
EDIT_EVERY = 5 * SECOND
MAX_NAMED = 20


class Company(NamedTuple):
    """What the post of one day shows."""

    today: list[PostSolver]
    yesterday: list[PostSolver]
    names: dict[int, Person]
    streak: int


async def join(request: Request) -> None:
    """Have the asker listed once they solve today's puzzle, which they may have done already."""
    if (server_id := request.origin.server_id) is None:
        return
    async with request.db.write(server_id) as tx:
        await tx.people.lock(request.user_id)
        if (post := await Subscriptions(tx).post(server_id)) and not post.refused:
            await PostSolvers(tx).add(server_id, request.user_id, request.now // DAY)
            await request.remember_actor(tx)
            await note(tx, await Solvers(tx).attempt(request.user_id, Mode.DAILY), request.now)


async def note(tx: Transaction, attempt: Attempt, now: int) -> None:
    if attempt.mode is Mode.DAILY and attempt.state is State.SOLVED:
        for server_id in await PostSolvers(tx).set_solved(
            attempt.user_id, attempt.day, attempt.slips + 1, now
        ):
            await _list_soon(tx, server_id, now)


async def _list_soon(tx: Transaction, server_id: int, now: int) -> None:
    await tx.chores.add(
        Chore(kind=LIST_SOLVERS, server_id=server_id, due_at=now - now % EDIT_EVERY + EDIT_EVERY)
    )


@hooks.erasing_person.listen
async def _take_off_the_lists(tx: Transaction, user_id: int, moment: Moment) -> None:
    for server_id in await PostSolvers(tx).servers_listing(user_id):
        await _list_soon(tx, server_id, moment.now)


async def of_post(context: Context, server_id: int) -> tuple[DailyPost, Company] | None:
    """Count the server's streak, and return what its post shows today."""
    async with context.db.write(server_id) as tx:
        if (post := await Subscriptions(tx).post(server_id)) is None:
            return None
        day, solved = context.now // DAY, await PostSolvers(tx).solved(server_id)
        for each in solved:
            post.count_day(each.day)
        await Subscriptions(tx).save(post)
        await PostSolvers(tx).forget(server_id, before=day - 1)
        today, yesterday = ([each for each in solved if each.day == wanted] for wanted in (day, day - 1))
        named = [each.user_id for each in today[:MAX_NAMED] + yesterday[:MAX_NAMED]]
        streak = post.streak if post.solved_day >= day - 1 else 0
        return post, Company(today, yesterday, await tx.people.names(server_id, named), streak)


async def posted(context: Context, seen: DailyPost, message_id: int, day: int) -> None:
    async with context.db.write(seen.server_id) as tx:
        post = await Subscriptions(tx).post(seen.server_id)
        if post and post.channel_id == seen.channel_id:
            post.message_id, post.day = message_id, day
            await Subscriptions(tx).save(post)
