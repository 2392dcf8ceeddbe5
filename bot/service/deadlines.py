"""What happens because time passes. All of it follows from stored rows, so it survives a restart."""

import logging
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from bot.model.clock import SECOND, has_passed
from bot.model.item import Item
from bot.model.match import Match, Reason, Status
from bot.model.shards import ShardSet
from bot.model.tournament import Tournament
from bot.service import downtime
from bot.service.context import Context
from bot.service.games import lifecycle
from bot.service.tournaments import entries
from bot.storage.database import Transaction
from bot.storage.locks import EVERYWHERE

log = logging.getLogger(__name__)

BATCH = 50
FOREVER = 1 << 62
_Step = Callable[[Transaction, Context, Any], Awaitable[None]]


@dataclass(frozen=True)
class Outlook:
    """What the scheduler needs to know to decide how long it sleeps."""

    next_due: int | None
    clocks: bool  # whether downtime would cost anybody time
    live_clocks: bool
    faults: bool


async def fire_due(context: Context, running: ShardSet, own: ShardSet) -> Outlook:
    """Act on a batch of what is due, each in a transaction of its own, and say what comes next."""
    held, abandoned = await downtime.heartbeat(context, running, own)
    if abandoned.ids:
        log.warning("Taking over the deadlines of shards %s, whose process is gone", list(abandoned.ids))
        await downtime.take_charge(context, abandoned, {}, adopting=True)
    # A living process renews its claims on time, so one this far overdue was a dead process's.
    lapsed = context.now - round(2 * context.settings.heartbeat_seconds * SECOND)
    expiries: dict[type[Item], _Step] = {Match: partial(_expire_match, running), Tournament: entries.call_off}
    work: list[tuple[_Step, Item]] = []
    async with context.db.read() as tx:
        for kind, expire in expiries.items():
            work += [
                (partial(_fire, expire), item) for item in await tx.rows(kind).due(context.now, held, BATCH)
            ]
            if held.others.ids:
                work += [(_claim, item) for item in await tx.rows(kind).interrupted(held.others, lapsed)]
        leaving = await tx.servers.due(context.now, BATCH)
    faults = False
    for step, seen in work:
        try:
            async with context.db.write(seen.lock) as tx:
                if item := await tx.rows(type(seen)).get(seen.id):
                    await step(tx, context, item)
        except Exception:
            log.exception("Could not act on the deadline of %s %d", type(seen).__name__, seen.id)
            faults = True
    for server_id in leaving:
        async with context.db.write(server_id) as tx:
            await tx.erasure.server(server_id)
    async with context.db.read() as tx:
        games_due = await tx.matches.next_due(held)
        times = games_due, await tx.tournaments.next_due(held), await tx.servers.next_due()
        next_due = min(filter(None, times), default=None)
        return Outlook(next_due, games_due is not None, await tx.matches.any_live(), faults)


async def resume(context: Context, shards: ShardSet, stopped_at: Mapping[int, int]) -> None:
    """Refund the downtime, and pick up the edits and AI turns that it interrupted."""
    await downtime.take_charge(context, shards, stopped_at)
    async with context.db.write(EVERYWHERE) as tx:
        for match in await tx.matches.interrupted(shards, FOREVER):
            if match.ai_to_move:
                match.claim_ai_turn(context.moment)
            await tx.matches.save(match)
        for tournament in await tx.tournaments.interrupted(shards, FOREVER):
            await tx.tournaments.save(tournament)


async def _claim(tx: Transaction, context: Context, item: Item) -> None:
    """Saving an item sets its claimed work going in this process."""
    if item.renew_claims(context.moment):
        await tx.rows(type(item)).save(item)


async def _fire(expire: _Step, tx: Transaction, context: Context, item: Item) -> None:
    item.wake(context.moment)
    if has_passed(item.deadline, context.now):
        await expire(tx, context, item)
    else:
        await tx.rows(type(item)).save(item)


async def _expire_match(running: ShardSet, tx: Transaction, context: Context, match: Match) -> None:
    if match.status is Status.INVITED:
        await lifecycle.close_challenge(tx, context, match, Reason.EXPIRED)
    elif match.status is Status.UNPLAYED:
        await tx.matches.delete(match)
    elif match.can_repost:  # one refused post is too little to cancel a tournament for
        match.repost(context.moment)
        await tx.matches.save(match)
    elif match.can_be_lost_on_time and running.covers(match.message.guild_id):
        match.finish(match.position.turn.other, Reason.TIMEOUT, context.now)
        await lifecycle.save_turn(tx, context, match)
    elif tournament := await tx.tournaments.get(match.tournament_id or 0):
        await entries.call_off(tx, context, tournament)
    else:
        await lifecycle.call_off(tx, context, match)
