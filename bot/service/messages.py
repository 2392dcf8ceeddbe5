"""Recording what has happened to the message of a match or a tournament."""

from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from typing import TypeVar

from bot.model.item import Item
from bot.model.leaderboard import NO_SERVER
from bot.model.match import Match
from bot.model.notice import SentNotice
from bot.model.people import Notices, Person
from bot.service.context import Context, Origin
from bot.storage.locks import NOWHERE

T = TypeVar("T", bound=Item)


async def names(context: Context, server_id: int | None, user_ids: Iterable[int]) -> dict[int, Person]:
    async with context.db.read() as tx:
        return await tx.people.names(server_id or NO_SERVER, user_ids)


async def chosen_notices(context: Context, user_id: int) -> Notices:
    async with context.db.read() as tx:
        return (await tx.people.player(user_id)).notices


@asynccontextmanager
async def _amending(context: Context, seen: T) -> AsyncIterator[T]:
    """Change the stored state of `seen`, which may have moved on while Discord was answering."""
    async with context.db.write(seen.lock) as tx:
        rows = tx.rows(type(seen))
        stored = await rows.get(seen.id)
        yield stored or seen
        if stored:
            await rows.save(stored)


async def delivered(context: Context, seen: Item, *, visible: bool) -> None:
    """All that could be done for this state is done. `context.now` is when the message changed."""
    async with _amending(context, seen) as item:
        if visible:
            item.mark_shown(seen, context.moment)
        item.mark_delivered(seen)


async def all_shown(context: Context, seen: list[Match]) -> None:
    """This is `delivered` for many matches at once, none of which has a live clock to start."""
    async with context.db.write(NOWHERE) as tx:
        await tx.matches.mark_shown(seen)


async def posted(context: Context, seen: Item, origin: Origin, message_id: int) -> str:
    """Record the new message, and return its link."""
    async with _amending(context, seen) as item:
        item.message.attach(origin.channel_id, message_id, reachable=origin.reachable)
        item.mark_shown(seen, context.moment)
        return item.message.link


async def deleted(context: Context, seen: Item) -> None:
    async with _amending(context, seen) as item:
        item.lose_message(context.now)


async def channel_refused(context: Context, seen: Item, *, gone: bool = False) -> None:
    """Stop writing to the channel until someone speaks to the bot there."""
    async with _amending(context, seen) as item:
        item.lose_channel(context.now, gone=gone)


async def needs_new_message(context: Context, seen: Item) -> None:
    async with _amending(context, seen) as item:
        item.message.post_again(context.now)


async def thread_settled(context: Context, seen: Match, thread_id: int | None) -> None:
    async with _amending(context, seen) as match:
        match.message.settle_thread(thread_id, context.now)


async def notified(context: Context, seen: Match, sent: SentNotice | None) -> None:
    async with _amending(context, seen) as match:
        match.mark_notified(seen, sent)
