"""The daily puzzle's reminders and posts. Both are opt-in, and each is recorded before it is sent."""

from dataclasses import replace
from typing import NamedTuple

from bot.model.clock import DAY
from bot.model.puzzles import Reminder
from bot.model.people import Server
from bot.model.puzzles import Mode, State
from bot.model.shards import ShardSet
from bot.service.context import Context, Request
from bot.service.people import settings

MOST_IGNORED = 3


class DueReminder(NamedTuple):
    reminder: Reminder
    streak: int
    is_last: bool


async def is_reminded(request: Request) -> bool:
    async with request.db.read() as tx:
        return await tx.daily.reminder(request.user_id) is not None


async def start_reminding(request: Request, language: str, channel_id: int | None) -> None:
    """They come at this time of day, which is known to suit the asker, in whatever time zone."""
    async with request.db.write(request.user_id) as tx:
        await tx.daily.save(
            Reminder(
                user_id=request.user_id, language=language, due_at=request.now + DAY, channel_id=channel_id
            )
        )


async def stop_reminding(context: Context, user_id: int) -> None:
    async with context.db.write(user_id) as tx:
        await tx.daily.remove(user_id)


async def set_post_channel(request: Request, channel_id: int | None) -> None:
    """The first post comes at once, and the later ones at this time of day."""
    await settings.change(
        request, puzzle_channel_id=channel_id, puzzle_at=request.now if channel_id else None
    )


async def upcoming(context: Context, shards: ShardSet) -> tuple[Reminder | None, Server | None]:
    """Return the earliest of each. Reminders are DMs, so they belong to the process that has shard 0."""
    async with context.db.read() as tx:
        return await tx.daily.next_reminder() if shards.covers(None) else None, await tx.daily.next_post(
            shards
        )


def _following(due_at: int, now: int) -> int:
    """Days that the bot was down for are not made up."""
    return due_at + DAY * ((now - due_at) // DAY + 1)


async def take_reminder(context: Context, seen: Reminder) -> DueReminder | None:
    """Set the next one's time, and return this one unless today's puzzle is done already."""
    today, user_id = context.now // DAY, seen.user_id
    async with context.db.write(user_id) as tx:
        if await tx.daily.reminder(user_id) != seen:
            return None
        attempt = await tx.learning.attempt(user_id, Mode.DAILY)
        done = attempt.day == today and attempt.state is not State.OPEN
        answered = attempt.day >= (seen.due_at - DAY) // DAY  # by opening the last reminder's puzzle
        ignored = (0 if answered else seen.ignored) + (not done)
        if ignored > MOST_IGNORED:  # a crash came just after the last one
            await tx.daily.remove(user_id)
            return None
        await tx.daily.save(replace(seen, due_at=_following(seen.due_at, context.now), ignored=ignored))
        streak = (await tx.learning.solver(user_id)).streak_on(today)
        return None if done else DueReminder(seen, streak, ignored >= MOST_IGNORED)


async def put_back(context: Context, taken: Reminder) -> None:
    """Make a reminder due again that Discord did not take, unless it has been stopped or set anew since."""
    async with context.db.write(taken.user_id) as tx:
        stored = await tx.daily.reminder(taken.user_id)
        if stored and (stored.due_at - taken.due_at) % DAY == 0:
            await tx.daily.save(taken)


async def reminded(context: Context, user_id: int, channel_id: int | None) -> None:
    """Keep the id of the DM for the next reminder, or end the reminders if that was the last."""
    async with context.db.write(user_id) as tx:
        if (stored := await tx.daily.reminder(user_id)) and stored.ignored >= MOST_IGNORED:
            await tx.daily.remove(user_id)
        elif stored and stored.channel_id != channel_id:
            await tx.daily.save(replace(stored, channel_id=channel_id))


async def put_post_back(context: Context, taken: Server) -> None:
    async with context.db.write(taken.server_id) as tx:
        server = await tx.servers.get(taken.server_id)
        if server.puzzle_at and server.puzzle_channel_id == taken.puzzle_channel_id:
            await tx.servers.save(replace(server, puzzle_at=taken.puzzle_at))


async def take_post(context: Context, seen: Server) -> bool:
    """Set the next one's time, and return whether this one is still wanted."""
    async with context.db.write(seen.server_id) as tx:
        server = await tx.servers.get(seen.server_id)
        if server.puzzle_at is None or server.puzzle_at != seen.puzzle_at:
            return False
        await tx.servers.save(replace(server, puzzle_at=_following(server.puzzle_at, context.now)))
        return server.erase_at is None


async def post_refused(context: Context, server_id: int) -> None:
    """The channel stays stored, so that `/settings` can say which one it was."""
    async with context.db.write(server_id) as tx:
        await tx.servers.save(replace(await tx.servers.get(server_id), puzzle_at=None))
