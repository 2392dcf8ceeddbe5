"""Keeping track of the message that shows a match or a tournament."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any, NamedTuple, TypeVar

from bot.errors import StaleError
from bot.model.clock import SECOND
from bot.model.displayed import Displayed
from bot.model.match import Match, Status
from bot.model.people import Notices, Person, Server
from bot.model.records import NO_SERVER
from bot.model.tournament import Tournament
from bot.service import turns
from bot.service.context import Context, Place, Request
from bot.storage.database import Transaction
from bot.storage.locks import NOWHERE

D = TypeVar("D", bound=Displayed)
TIME_TO_ANSWER = 30 * SECOND


class Key(NamedTuple):
    kind: type[Displayed]
    id: int

    @classmethod
    def of(cls, item: Displayed) -> "Key":
        return cls(type(item), item.id)


def answering(request: Request, server: Server) -> dict[str, Any]:
    """The fields of something new that the request's answer will show. Failing that, the bot posts it."""
    place, later = request.place, request.now + TIME_TO_ANSWER
    return {
        "created_at": request.now,
        "language": server.language or place.language,
        "guild_id": place.guild_id,
        "server_id": place.server_id,
        "channel_id": place.channel_id,
        "reachable": place.reachable,
        "post_at": later,
        "retry_at": later,
        "look": 1,
    }


async def load(tx: Transaction, request: Request, kind: type[D], row_id: int) -> D:
    """Load what a button or command refers to, refusing a message that it has left."""
    item = await tx.rows(kind).get(row_id)
    if item is None:
        raise StaleError("This is no longer stored. Start a new game with `/play` or `/challenge`.")
    if request.clicked_id is not None:
        if is_left(item, request.clicked_id):
            raise StaleError("These buttons are old. Play goes on here: {link}", link=item.link)
        # A later message than the stored one was posted just before a crash, so it is the real one.
        _attach(item, request.place, request.clicked_id)
    return item


def is_left(item: Displayed, message_id: int) -> bool:
    return item.message_id is not None and message_id < item.message_id


def _attach(item: Displayed, place: Place, message_id: int) -> None:
    item.channel_id, item.message_id, item.post_at = place.channel_id, message_id, None
    item.reachable = place.reachable
    if isinstance(item, Match):
        item.stranded = False


async def latest(context: Context, kind: type[D], row_id: int) -> D | None:
    async with context.db.read() as tx:
        return await tx.rows(kind).get(row_id)


async def names(context: Context, item: Displayed) -> dict[int, Person]:
    """Those in a tournament or a match, as its server knows them."""
    people = item.people if isinstance(item, Match | Tournament) else ()
    async with context.db.read() as tx:
        return await tx.people.names(item.server_id or NO_SERVER, people)


async def notices(context: Context, user_id: int) -> Notices:
    async with context.db.read() as tx:
        return (await tx.people.player(user_id)).notices


@asynccontextmanager
async def _amending(context: Context, seen: D) -> AsyncIterator[D]:
    """The stored state of `seen`, which may have moved on while Discord was answering."""
    async with context.db.write(seen.where) as tx:
        rows = tx.rows(type(seen))
        stored = await rows.get(seen.id)
        yield stored or seen
        if stored:
            await rows.save(stored)


async def delivered(context: Context, seen: Displayed, *, visible: bool) -> None:
    """All that could be done for this state is done. `context.now` is when the message changed."""
    async with _amending(context, seen) as item:
        if visible:
            _note_shown(context, seen, item)
        if item.look == seen.look and not (isinstance(item, Match) and item.ping_due):
            item.retry_at, item.retries = None, 0


async def all_shown(context: Context, seen: list[Match]) -> None:
    """`delivered` for many matches at once, none of which has a live clock to start."""
    async with context.db.write(NOWHERE) as tx:
        await tx.matches.mark_shown(seen)


async def posted(context: Context, seen: Displayed, place: Place, message_id: int) -> str:
    """Record the new message, and return its link."""
    async with _amending(context, seen) as item:
        _attach(item, place, message_id)
        _note_shown(context, seen, item)
        return item.link


def _note_shown(context: Context, seen: Displayed, item: Displayed) -> None:
    item.shown = seen.look
    if isinstance(seen, Match) and isinstance(item, Match) and item.revision == seen.revision:
        waiting = item.status is Status.RUNNING and item.turn_at is None
        if waiting and not item.wants_thread:
            turns.start_live_clock(item, context)


async def message_gone(context: Context, seen: Displayed) -> None:
    """Someone deleted the message. A command posts it again, unless waiting for one would cost a game."""
    async with _amending(context, seen) as item:
        item.message_id = None
        if (
            isinstance(item, Match)
            and item.status is Status.RUNNING
            and (item.pace.bank or item.tournament_id)
        ):
            item.post_at = context.now
            item.redraw(context.now)


async def channel_refused(context: Context, seen: Displayed, *, gone: bool = False) -> None:
    """Stop writing to the channel until someone speaks to the bot there."""
    async with _amending(context, seen) as item:
        leave_channel(item, context.now, gone=gone)


def leave_channel(item: Displayed, now: int, *, gone: bool) -> None:
    item.reachable, item.post_at = False, None
    if not (isinstance(item, Match) and item.status is Status.RUNNING):
        return
    if item.channel_id == item.home_id:
        item.stranded |= gone
    else:
        # Its thread is gone or closed to us, so it goes back to where it began.
        item.channel_id, item.message_id = item.home_id, None
        item.reachable, item.post_at = True, now
        item.redraw(now)


async def needs_new_message(context: Context, seen: Displayed) -> None:
    async with _amending(context, seen) as item:
        item.post_at = context.now
        item.redraw(context.now)


async def thread_settled(context: Context, seen: Match, thread_id: int | None) -> None:
    """The game moves to its thread, or stays where it is if none could be made."""
    async with _amending(context, seen) as match:
        match.wants_thread = False
        if thread_id:
            match.channel_id, match.message_id, match.post_at = thread_id, None, context.now
        match.redraw(context.now)


async def pinged(context: Context, seen: Match, ping: tuple[int, int] | None) -> None:
    """Record the turn notice that now stands, as channel and message, if any."""
    async with _amending(context, seen) as match:
        match.ping_channel_id, match.ping_message_id = ping or (None, None)
        match.ping_revision = seen.revision
        if seen.ping_due and (match.revision, match.reminded) == (seen.revision, seen.reminded):
            match.ping_due = False
