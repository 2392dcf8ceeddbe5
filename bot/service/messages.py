"""Recording what has happened to the message of a match or a tournament."""

from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from typing import TypeVar

from bot.model.item import Item, Key
from bot.model.match import Match
from bot.model.message import Address, Priority
from bot.model.people import NO_SERVER, Notices, Person
from bot.model.retries import LONGEST_WAIT, LONGEST_WAIT_IN_PLAY, RETRIES_OF_A_REFUSAL
from bot.model.shards import ShardSet
from bot.model.tournament import OrganiserWarning
from bot.service import hooks
from bot.service.context import Context, Origin
from bot.storage.locks import NOWHERE
from uttt import Side

T = TypeVar("T", bound=Item)


async def names(context: Context, server_id: int | None, user_ids: Iterable[int]) -> dict[int, Person]:
    async with context.db.read() as tx:
        return await tx.people.names(server_id or NO_SERVER, user_ids)


async def rated_score(context: Context, match: Match) -> dict[Side, int] | None:
    """Return each side's half points from the rated games between two people, up to this game."""
    if not (match.server_id and len(match.people) == 2):
        return None
    async with context.db.read() as tx:
        return next(iter(await hooks.head_to_head(tx, match)), None)


async def chosen_notices(context: Context, user_id: int) -> Notices:
    async with context.db.read() as tx:
        return (await tx.people.player(user_id)).notices


@asynccontextmanager
async def amending(context: Context, seen: T) -> AsyncIterator[T]:
    """Change the stored state of `seen`, which may have moved on while Discord was answering."""
    async with context.db.write(seen.lock) as tx:
        rows = tx.rows(type(seen))
        stored = await rows.get(seen.id)
        yield stored or seen
        if stored:
            await rows.save(stored)


async def delivered(context: Context, seen: Item, *, visible: bool) -> None:
    """All that could be done for this state is done. `context.now` is when the message changed."""
    async with amending(context, seen) as item:
        if visible:
            item.mark_shown(seen, context.moment)
        item.mark_delivered(seen)


async def all_shown(context: Context, versions: dict[int, int]) -> None:
    """This is `delivered` for many matches at once, by id, that need nothing but their edit."""
    async with context.db.write(NOWHERE) as tx:
        await tx.matches.mark_shown(versions)


async def failed(context: Context, seen: Item, *, visible: bool) -> None:
    """Discord did not take a write, which is tried again later. `visible` says that the edit was not it."""
    async with amending(context, seen) as item:
        if visible:
            item.mark_shown(seen, context.moment)
        _back_off(item, context.now)


def _back_off(item: Item, now: int) -> None:
    item.message.back_off(now, LONGEST_WAIT_IN_PLAY if item.needs_board else LONGEST_WAIT)


async def refused(context: Context, seen: Item, *, hidden: bool) -> None:
    """A write was refused, and is tried again. `hidden` says that the bot cannot see the channel."""
    async with amending(context, seen) as item:
        if isinstance(item, Match):
            item.note_refusal(context.now, hidden=hidden)
        _back_off(item, context.now)
    if seen.message.id is None and seen.message.retries >= RETRIES_OF_A_REFUSAL:
        await _change_warning(context, seen, wanted=True)


async def _change_warning(context: Context, game: Item, *, wanted: bool) -> None:
    """Have the organiser of a game's tournament warned that its boards are refused, or lift the warning."""
    if isinstance(game, Match) and game.tournament_id:
        async with context.db.write(game.lock) as tx:
            tournament = await tx.tournaments.get(game.tournament_id)
            if tournament and tournament.active and wanted != (tournament.warning is not None):
                tournament.set_warning(OrganiserWarning.DUE if wanted else None, context.now)
                await tx.tournaments.save(tournament)


async def live(context: Context, shards: ShardSet) -> list[Match]:
    async with context.db.read() as tx:
        return await tx.matches.live(shards)


async def overdue(
    context: Context, shards: ShardSet, most: int
) -> tuple[list[tuple[Key, Priority, int]], int | None]:
    """Return the most urgent messages that are due, each with its channel, and when the next one will be."""
    async with context.db.read() as tx:
        tables = tx.matches, tx.tournaments
        found = [each for rows in tables for each in await rows.overdue(context.now, shards, most)]
        later = [await rows.next_retry(context.now, shards) for rows in tables]
    return found, min(filter(None, later), default=None)


async def posted(
    context: Context,
    seen: Item,
    origin: Origin,
    message_id: int,
    *,
    asked: bool = True,
    outdated: bool = False,
) -> Item:
    """Record the new message, and return the item as stored. If `outdated`, it may show an earlier state."""
    if seen.message.retries >= RETRIES_OF_A_REFUSAL:
        await _change_warning(context, seen, wanted=False)
    async with amending(context, seen) as item:
        item.attach(Address(origin.channel_id, message_id), reachable=origin.reachable)
        item.message.keep_due(context.now)  # for the notice or the thread that may follow
        item.mark_shown(seen, context.moment)
        if not asked:
            item.mark_posted_unasked(seen)
        if outdated:
            item.message.redraw(context.now)
        return item


async def channel_refused(context: Context, seen: Item, last_seen: int | None, *, gone: bool) -> None:
    """Stop writing to the channel until someone speaks to the bot there."""
    async with amending(context, seen) as item:
        item.lose_channel(context.moment, gone=gone, last_seen=last_seen)
        item.message.keep_due(context.now)  # a notice may still go by DM


async def thread_settled(context: Context, seen: Match, thread_id: int | None) -> None:
    async with amending(context, seen) as match:
        match.message.settle_thread(thread_id, context.now)
