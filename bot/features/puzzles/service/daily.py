"""The daily puzzle's reminders and posts. Both are opt-in."""

from dataclasses import replace
from typing import NamedTuple

from bot.features.puzzles.model import DailyPost, Mode, Reminder, State
from bot.features.puzzles.queries import PostSolvers, Solvers, Subscriptions
from bot.model.chores import Chore
from bot.model.clock import DAY
from bot.service.context import Context, Request

REMIND, POST_PUZZLE = "remind", "post_puzzle"  # kinds of chore
MAX_IGNORED = 3


class DueReminder(NamedTuple):
    reminder: Reminder  # as it is once this one has been sent
    streak: int
    is_wanted: bool  # it is not if today's puzzle is done already

    @property
    def is_last(self) -> bool:
        return self.reminder.ignored >= MAX_IGNORED


async def is_reminded(request: Request) -> bool:
    async with request.db.read() as tx:
        return await Subscriptions(tx).reminder(request.user_id) is not None


async def start_reminding(request: Request, language: str) -> None:
    """They come at this time of day, which is known to suit the asker, in whatever time zone."""
    async with request.db.write(request.user_id) as tx:
        user_id, time_of_day = request.user_id, request.now % DAY
        await Subscriptions(tx).save(Reminder(user_id=user_id, language=language, time_of_day=time_of_day))
        await tx.chores.add(Chore(kind=REMIND, user_id=user_id, due_at=request.now + DAY))


async def stop_reminding(context: Context, user_id: int) -> None:
    async with context.db.write(user_id) as tx:
        await Subscriptions(tx).remove_reminder(user_id)
        await tx.chores.cancel(REMIND, user_id=user_id)


def next_time(time_of_day: int, now: int) -> int:
    """Days that the bot was down for are not made up."""
    return now + DAY - (now - time_of_day) % DAY


async def due_reminder(context: Context, user_id: int) -> DueReminder | None:
    today = context.now // DAY
    async with context.db.read() as tx:
        if (reminder := await Subscriptions(tx).reminder(user_id)) is None:
            return None
        attempt, solver = await Solvers(tx).attempt(user_id, Mode.DAILY), await Solvers(tx).solver(user_id)
    is_done = attempt.day == today and attempt.state is not State.OPEN
    last_sent_on = next_time(reminder.time_of_day, context.now) // DAY - 2
    ignored = (0 if attempt.day >= last_sent_on else reminder.ignored) + (not is_done)
    return DueReminder(replace(reminder, ignored=ignored), solver.streak_on(today), not is_done)


async def update_reminder(context: Context, changed: Reminder) -> None:
    """Store it, unless it has been stopped or set anew while Discord was answering."""
    async with context.db.write(changed.user_id) as tx:
        stored = await Subscriptions(tx).reminder(changed.user_id)
        if stored and stored.time_of_day == changed.time_of_day:
            await Subscriptions(tx).save(changed)


async def post_of(context: Context, server_id: int) -> DailyPost | None:
    async with context.db.read() as tx:
        return await Subscriptions(tx).post(server_id)


async def set_post_channel(request: Request, channel_id: int | None) -> None:
    """The first post comes at once, and the later ones at this time of day."""
    server_id = request.require_manager()
    async with request.write_here() as tx:
        if channel_id:
            post = DailyPost(server_id=server_id, channel_id=channel_id, time_of_day=request.now % DAY)
            if before := await Subscriptions(tx).post(server_id):
                post.streak, post.solved_day = before.streak, before.solved_day
            await Subscriptions(tx).save(post)
            await tx.chores.add(Chore(kind=POST_PUZZLE, server_id=server_id, due_at=request.now))
        else:
            await Subscriptions(tx).remove_post(server_id)
            await PostSolvers(tx).forget(server_id)


async def post_refused(context: Context, post: DailyPost) -> None:
    async with context.db.write(post.server_id) as tx:
        if await Subscriptions(tx).post(post.server_id) == post:
            await Subscriptions(tx).save(replace(post, refused=True))
            await PostSolvers(tx).forget(post.server_id)
