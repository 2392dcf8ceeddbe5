"""Creating and loading a match or a tournament for a request."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any, TypeVar

from bot.errors import PlayerError, QuietError, StaleError
from bot.i18n import N_
from bot.model.clock import SECOND
from bot.model.item import Item, Key
from bot.model.match import Match
from bot.model.message import Address, MessageState
from bot.model.people import Server
from bot.model.tournament import Tournament
from bot.service.context import Context, Request
from bot.storage.database import Transaction
from bot.storage.engines import DatabaseError

T = TypeVar("T", bound=Item)
TIME_TO_ANSWER = 30 * SECOND
DOUBLE_TAP = 10 * SECOND  # within which a second tap on a slow line may arrive
DISCORD_EPOCH = 1_420_070_400_000  # from which the upper bits of its ids count milliseconds
CLOCK_ERROR = SECOND  # between an item's creation and the time that Discord gives its first buttons


def new_fields(request: Request, server: Server, *, thread: bool = True) -> dict[str, Any]:
    """Return the fields of a new item that the request's answer will show. Failing that, the bot posts it."""
    origin, later = request.origin, request.now + TIME_TO_ANSWER
    message = MessageState(
        language=server.language or origin.language,
        guild_id=origin.guild_id,
        channel_id=origin.channel_id,
        reachable=origin.reachable,
        wants_thread=thread and server.threads and origin.can_thread,
        post_at=later,
        retry_at=later,
        version=1,
    )
    return {"created_at": request.now, "server_id": origin.server_id, "message": message}


def is_shown_publicly(request: Request, item: Item) -> bool:
    """Someone who floods a channel gets their new games privately, and a link to a tournament's message.

    A board that is shown again takes the place of the old one, so that floods nothing.
    """
    if request.flooding and isinstance(item, Tournament) and item.message.id:
        raise PlayerError(
            "I have posted a lot here for you just now. It is still here: {link}", link=item.message.link
        )
    return item.is_shared or not (item.message.was_never_shown and request.flooding)


def belongs(request: Request, item: Item) -> bool:
    """Whether this is the item that the clicked button was drawn for, and one that may be shown there.

    After a backup is restored, the id of a lost item is given to a new one, perhaps in another server.
    So a button cannot mean an item that is younger than itself. And an item shows only in the server or chat
    where it lives, except privately to those who play in it.
    """
    is_stored_message = request.clicked_id is not None and request.clicked_id == item.message.id
    if request.drawn_at and request.drawn_at + CLOCK_ERROR < item.created_at and not is_stored_message:
        return False
    return item.lock == request.origin.lock or (request.clicked_id is None and request.user_id in item.people)


async def load(tx: Transaction, request: Request, kind: type[T], item_id: int) -> T:
    """Load what a button or command refers to, refusing a click on a message that it has left."""
    item = await tx.rows(kind).get(item_id)
    if item is None and Key(kind, item_id) in request.db.damaged:
        raise PlayerError(
            "What is stored of this game is damaged, so it has been set aside. Tell whoever runs this bot. "
            "You can start a new one with `/play` or `/challenge`."
        )
    if item is None or (item.key == request.about and not belongs(request, item)):
        if kind is Tournament:
            raise PlayerError("That tournament is no longer stored. Open a new one with `/tournament`.")
        raise PlayerError("That game is no longer stored. Start a new one with `/play` or `/challenge`.")
    if request.clicked_id is not None:
        if item.message.replaces(request.clicked_id, request.origin.channel_id):
            refusal = QuietError if _is_double_tap(request, item) else StaleError
            raise refusal(N_("These buttons are old. Play goes on here: {link}"), link=item.message.link)
        # A later message than the stored one was posted just before a crash, so it is the real one.
        item.attach(
            Address(request.origin.channel_id, request.clicked_id), reachable=request.origin.reachable
        )
    return item


def _is_double_tap(request: Request, item: Item) -> bool:
    """Whether a player has tapped a board that has only just moved."""
    posted_at = ((item.message.id or 0) >> 22) + DISCORD_EPOCH
    return isinstance(item, Match) and request.user_id in item.people and request.now < posted_at + DOUBLE_TAP


async def read(request: Request, kind: type[T], item_id: int) -> T:
    with request.db.arrivals.heading_for(Key(kind, item_id), request.now):
        if request.refund_downtime:
            with suppress(DatabaseError):  # reading works without it
                await request.refund_downtime()
        async with request.db.read() as tx:
            return await load(tx, request, kind, item_id)


async def latest(context: Context, kind: type[T], item_id: int) -> T | None:
    async with context.db.read() as tx:
        return await tx.rows(kind).get(item_id)


@asynccontextmanager
async def changing(request: Request, kind: type[T], item_id: int) -> AsyncIterator[tuple[Transaction, T]]:
    """Load an item in a transaction that holds the lock of where it lives."""
    with request.db.arrivals.heading_for(Key(kind, item_id), request.now):
        if request.refund_downtime:
            await request.refund_downtime()
        # It nearly always lives where the request comes from, so trying that lock first saves a query.
        lock = request.origin.lock
        while True:
            async with request.db.write(lock) as tx:
                item = await load(tx, request, kind, item_id)
                if item.lock == lock:
                    item.note_visit(request.user_id, request.now)
                    if lock == request.origin.lock:
                        item.set_name(request.user_id, request.actor.display_name)
                    yield tx, item
                    return
            lock = item.lock
