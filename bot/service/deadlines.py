"""What happens because time passes. All of it follows from stored rows, so it survives a restart."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from bot.model.clock import SECOND, has_passed
from bot.model.item import Item
from bot.model.match import Match
from bot.model.match_state import Reason, Status
from bot.model.shards import ShardSet
from bot.model.tournament import Closure
from bot.service import downtime, servers
from bot.service.context import Context
from bot.service.games import lifecycle, votes
from bot.service.tournaments import conduct
from bot.storage.database import Transaction

log = logging.getLogger(__name__)

BATCH = 50
_Step = Callable[[Transaction, Context, Any], Awaitable[None]]


@dataclass(frozen=True)
class Outlook:
    """What the scheduler needs to know to decide how long it sleeps."""

    held: ShardSet
    next_due: int | None
    clocks: bool  # whether downtime would cost anybody time
    live_clocks: bool
    faults: bool


async def fire_due(
    context: Context,
    running: ShardSet,
    own: ShardSet,
    confirm: Callable[[list[Match]], Awaitable[list[Match]]],
) -> Outlook:
    """Act on a batch of what is due, each in a transaction of its own, and say what comes next.

    `confirm` is given the games that are about to be lost on time, and returns those that may be.
    """
    held, silent, abandoned = await downtime.heartbeat(context, running, own)
    if abandoned.ids:
        log.warning("Taking over the deadlines of shards %s, whose process is gone", list(abandoned.ids))
        await downtime.adopt(context, abandoned)
    lapsed = context.now - round(2 * context.settings.heartbeat_seconds * SECOND)
    async with context.db.read() as tx:
        matches = await tx.matches.due(context.now, held, BATCH)
        tournaments = await tx.tournaments.due(context.now, held, BATCH)
        orphans: list[Item] = []
        if silent.ids:
            orphans += await tx.matches.interrupted(silent, lapsed, BATCH)
            orphans += await tx.tournaments.interrupted(silent, lapsed, BATCH)
        leaving = await tx.servers.due(context.now, BATCH)
    await context.db.set_aside_damaged()
    losing = [
        each for each in matches if each.is_out_of_time(context.now) and running.covers(each.message.guild_id)
    ]
    confirmed = await confirm(losing) if losing else []
    expire_match = partial(_fire, partial(_expire_match, running))
    work: list[tuple[_Step, Item]] = [
        *((expire_match, each) for each in matches if each in confirmed or each not in losing),
        *((conduct.fire, each) for each in tournaments),
        *((_claim, each) for each in orphans),
    ]
    faults = False
    for step, seen in work:
        await context.db.arrivals.served(seen.key, context.now)  # a click in time beats its deadline
        try:
            async with context.db.write(seen.lock) as tx:
                if item := await tx.rows(type(seen)).get(seen.id):
                    await step(tx, context, item)
        except Exception:
            log.exception("Could not act on the deadline of %s", seen.key)
            faults = True
    for server_id in leaving:
        await servers.give_up(context, server_id)
    async with context.db.read() as tx:
        games_due = await tx.matches.next_due(held)
        times = games_due, await tx.tournaments.next_due(held), await tx.servers.next_due()
        next_due = min(filter(None, times), default=None)
        live = await tx.matches.any_live() or await tx.tournaments.any_timed()
        return Outlook(held, next_due, games_due is not None, live, faults)


async def _claim(tx: Transaction, context: Context, item: Item) -> None:
    """Saving an item sets its claimed work going in this process."""
    if item.renew_claims(context.moment):
        await tx.rows(type(item)).save(item)


async def _fire(expire: _Step, tx: Transaction, context: Context, item: Item) -> None:
    if item.server_id and (await tx.servers.get(item.server_id)).call_off_at:
        await tx.rows(type(item)).set_aside(item.id)  # it waits for the bot's return, and a save woke it
        return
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
    elif match.poll:
        await votes.close(tx, context, match)
    elif match.awaits_retry:
        match.wait_for_retry(context.now)
        await tx.matches.save(match)
    elif match.can_be_lost_on_time and running.covers(match.message.guild_id):
        match.time_out(context.moment)
        await lifecycle.save_turn(tx, context, match)
    elif tournament := await tx.tournaments.get(match.tournament_id or 0):
        await conduct.close(tx, context, tournament, Closure.UNREACHABLE)
    else:
        await lifecycle.call_off(tx, context, match)
