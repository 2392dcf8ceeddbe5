"""What happens because time passes. All of it follows from stored rows, so it survives a restart."""

import logging
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from functools import partial

from bot.model.clock import SECOND
from bot.model.displayed import Displayed
from bot.model.match import Kind, Match, Reason, Status
from bot.model.share import Share
from bot.model.tournament import Tournament
from bot.service import endings, tournaments, turns, uptime
from bot.service.context import Context
from bot.storage.database import Transaction
from bot.storage.locks import EVERYWHERE

log = logging.getLogger(__name__)

BATCH = 50
FOREVER = 1 << 62
_Action = Callable[[Transaction, Context, Displayed], Awaitable[None]]
_KINDS = (Match, Tournament)


@dataclass(frozen=True)
class Outlook:
    next_due: int | None
    clocks: bool  # whether downtime would cost anybody time
    live_clocks: bool
    faults: bool


async def fire_due(context: Context, running: Share, own: Share) -> Outlook:
    """Act on a batch of what is due, each in a transaction of its own, and say what comes next."""
    held, abandoned = await uptime.heartbeat(context, running, own)
    if abandoned.shards:
        log.warning("Taking over the deadlines of shards %s, whose process is gone", list(abandoned.shards))
        await uptime.take_charge(context, abandoned, {}, adopting=True)
    # A living process renews its claims on time, so one this far overdue was a dead process's.
    lapsed = context.now - round(2 * context.settings.heartbeat_seconds * SECOND)
    async with context.db.read() as tx:
        work: list[tuple[_Action, Displayed]] = [
            (partial(_fire, running), item)
            for kind in _KINDS
            for item in await tx.rows(kind).due(context.now, held, BATCH)
        ]
        if held.others.shards:
            work += [(_claim, item) for item in await _interrupted(tx, held.others, lapsed)]
        leaving = await tx.servers.due(context.now, BATCH)
    faults = False
    for act, seen in work:
        try:
            async with context.db.write(seen.where) as tx:
                if item := await tx.rows(type(seen)).get(seen.id):
                    await act(tx, context, item)
        except Exception:
            log.exception("Could not act on the deadline of %s %d", type(seen).__name__, seen.id)
            faults = True
    for server_id in leaving:
        async with context.db.write(server_id) as tx:
            await tx.erasure.server(server_id)
    async with context.db.read() as tx:
        times = [
            await tx.matches.next_due(held),
            await tx.tournaments.next_due(held),
            await tx.servers.next_due(),
        ]
        next_due = min(filter(None, times), default=None)
        return Outlook(next_due, times[0] is not None, await tx.matches.any_live(), faults)


async def _interrupted(tx: Transaction, share: Share, due_by: int) -> list[Displayed]:
    return [*await tx.matches.interrupted(share, due_by), *await tx.tournaments.interrupted(share, due_by)]


async def resume(context: Context, share: Share, stopped_at: Mapping[int, int]) -> None:
    """After downtime: refund it, and pick up the edits and AI turns that were under way."""
    await uptime.take_charge(context, share, stopped_at)
    async with context.db.write(EVERYWHERE) as tx:
        for item in await _interrupted(tx, share, FOREVER):
            if isinstance(item, Match) and item.ai_to_move:
                turns.claim_ai_turn(item, context)
            await tx.rows(type(item)).save(item)


def _passed(time: int | None, context: Context) -> bool:
    return time is not None and time <= context.now


def _renew_claims(context: Context, item: Displayed) -> bool:
    """Claim the edit or AI turn whose time is up, if any. Saving the item then sets it going here."""
    retry = _passed(item.retry_at, context)
    if retry:
        item.back_off(context.now)
    if isinstance(item, Match) and _passed(item.think_at, context):
        turns.claim_ai_turn(item, context)
        return True
    return retry


async def _claim(tx: Transaction, context: Context, item: Displayed) -> None:
    if _renew_claims(context, item):
        await tx.rows(type(item)).save(item)


async def _fire(running: Share, tx: Transaction, context: Context, item: Displayed) -> None:
    _renew_claims(context, item)
    if _passed(item.deadline, context):
        await _expire(tx, context, item, attended=running.covers(item.guild_id or 0))
        return
    if isinstance(item, Match) and (_passed(item.notice_at, context) or _passed(item.remind_at, context)):
        if _passed(item.remind_at, context):
            item.remind_at, item.reminded = None, True
        item.notice_at, item.ping_due = None, True
        item.keep_due(context.now)
        # Discord limits edits of old messages. A live game's is new, and the edit shows if it was deleted.
        if item.reminded or item.pace.bank:
            item.redraw(context.now)
    await tx.rows(type(item)).save(item)


async def _expire(tx: Transaction, context: Context, item: Displayed, *, attended: bool) -> None:
    if isinstance(item, Tournament):
        await tournaments.call_off(tx, context, item)
        return
    assert isinstance(item, Match)
    if item.status is Status.INVITED:
        await endings.close_invitation(tx, context, item, Reason.EXPIRED)
    elif item.status is Status.UNPLAYED:
        await tx.matches.delete(item)
    elif item.tournament_id and item.shown == 0 and item.revision == 1:
        # One refused post is too little to cancel a tournament for.
        item.reachable, item.post_at = True, context.now
        turns.next_turn(item, context)
        await tx.matches.save(item)
    elif item.kind is Kind.SOLO or not attended or item.shown == 0 or item.stranded:
        # Nobody loses on time who could not have moved.
        if tournament := await tx.tournaments.get(item.tournament_id or 0):
            await tournaments.call_off(tx, context, tournament)
        else:
            await endings.finish(tx, context, item, None, Reason.CALLED_OFF)
    else:
        await endings.finish(tx, context, item, item.position.turn.other, Reason.TIMEOUT)
