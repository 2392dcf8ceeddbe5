"""What happens because time passes. All of it follows from stored rows, so it survives a restart."""

import logging
from dataclasses import dataclass

from bot.model.clock import MINUTE
from bot.model.displayed import Displayed
from bot.model.match import Kind, Match, Reason, Status
from bot.model.tournament import Tournament
from bot.service import endings, tournaments, turns
from bot.service.context import Context
from bot.storage.database import Transaction

log = logging.getLogger(__name__)

BATCH = 50
NOTICEABLE_GAP = 10 * MINUTE  # a shorter one is not worth editing every slow game's message for
_ALIVE = "alive_at"


@dataclass(frozen=True)
class Outlook:
    next_due: int | None
    clocks: bool  # whether downtime would cost anybody time
    live_clocks: bool
    faults: bool


async def fire_due(context: Context) -> Outlook:
    """Act on a batch of what is due, each in a transaction of its own, and say what comes next."""
    async with context.db.read() as tx:
        kinds = (Match, Tournament)
        due = [(kind, row_id) for kind in kinds for row_id in await tx.rows(kind).due(context.now, BATCH)]
    faults = False
    for kind, row_id in due:
        try:
            async with context.db.write() as tx:
                if item := await tx.rows(kind).get(row_id):
                    await _fire(tx, context, item)
        except Exception:
            log.exception("Could not act on the deadline of %s %d", kind.__name__, row_id)
            faults = True
    async with context.db.write() as tx:
        for server_id in await tx.servers.due(context.now, BATCH):
            await tx.erasure.server(server_id)
        await tx.notes.set(_ALIVE, str(context.now))
        times = [await rows.next_due() for rows in (tx.matches, tx.tournaments, tx.servers)]
        next_due = min(filter(None, times), default=None)
        return Outlook(next_due, times[0] is not None, await tx.matches.any_live(), faults)


async def _fire(tx: Transaction, context: Context, item: Displayed) -> None:
    def passed(time: int | None) -> bool:
        return time is not None and time <= context.now

    if passed(item.retry_at):
        item.back_off(context.now)
    if passed(item.deadline):
        await _expire(tx, context, item)
        return
    if isinstance(item, Match):
        if passed(item.think_at):
            item.think_at = context.now + turns.ASK_AI_AGAIN
        if passed(item.notice_at) or passed(item.remind_at):
            if passed(item.remind_at):
                item.remind_at, item.reminded = None, True
            item.notice_at, item.ping_due = None, True
            item.redraw(context.now)
    await tx.rows(type(item)).save(item)


async def _expire(tx: Transaction, context: Context, item: Displayed) -> None:
    if isinstance(item, Tournament):
        await tournaments.call_off(tx, context, item)
        return
    assert isinstance(item, Match)
    if item.status is Status.INVITED:
        await endings.close_invitation(tx, context, item, Reason.EXPIRED)
    elif item.status is Status.UNPLAYED:
        await tx.matches.delete(item)
    elif item.kind is Kind.SOLO:
        await endings.finish(tx, context, item, None, Reason.CALLED_OFF)
    else:
        await endings.finish(tx, context, item, item.position.turn.other, Reason.TIMEOUT)


async def note_alive(context: Context) -> None:
    async with context.db.write() as tx:
        await tx.notes.set(_ALIVE, str(context.now))


async def refund_downtime(context: Context) -> list[Displayed]:
    """Give players back the time since the bot was last alive. Returns the work that was interrupted."""
    async with context.db.write() as tx:
        alive_at = int(await tx.notes.get(_ALIVE) or context.now)
        if alive_at < context.now:
            await tx.matches.postpone(
                alive_at, context.now, redraw_slow=context.now - alive_at > NOTICEABLE_GAP
            )
        await tx.notes.set(_ALIVE, str(context.now))
        return [*await tx.matches.interrupted(), *await tx.tournaments.interrupted()]
