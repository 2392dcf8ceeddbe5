"""Which process looks after which shards' deadlines, and giving back the time when none did."""

from collections.abc import Mapping

from bot.model.clock import MINUTE, SECOND
from bot.model.shards import Lease, ShardSet
from bot.service import hooks
from bot.service.context import Context
from bot.storage.database import Transaction
from bot.storage.locks import EVERYWHERE, NOWHERE

NOTICEABLE_GAP = 10 * MINUTE  # a shorter one is not worth editing every slow game's message for
TIME_TO_RETURN = 5 * MINUTE  # after a noticeable gap, nobody is still watching a live game


async def resume(context: Context, shards: ShardSet, stopped_at: Mapping[int, int]) -> None:
    """Refund these shards' players, and pick up the edits and AI turns that were interrupted."""
    async with context.db.write(EVERYWHERE) as tx:
        await _refund(tx, context, shards, stopped_at, adopting=False)
        for rows in (tx.matches, tx.tournaments):
            await rows.retry_now(shards, context.now)
        for match in await tx.matches.with_ai_to_move(shards):
            match.claim_ai_turn(context.moment)
            await tx.matches.save(match)


async def adopt(context: Context, shards: ShardSet) -> None:
    async with context.db.write(EVERYWHERE) as tx:
        await _refund(tx, context, shards, {}, adopting=True)


async def _refund(
    tx: Transaction, context: Context, shards: ShardSet, stopped_at: Mapping[int, int], *, adopting: bool
) -> None:
    """Move every time by the gap since the clocks stopped, or else since the last heartbeat.

    The gap is negative if the system's clock has been set back. Either way, everyone has the time they had.
    """
    for lease in await _leases(tx, context, shards.count):
        if lease.shard_id in shards.ids:
            since = lease.adopted_at or stopped_at.get(lease.shard_id, lease.alive_at)
            if gap := context.now - since:
                one = ShardSet(shards.count, (lease.shard_id,))
                await tx.matches.refund(one, since, context.now, redraw_slow=abs(gap) > NOTICEABLE_GAP)
                await tx.tournaments.refund(one, gap, context.now)
                await tx.servers.postpone_call_offs(one, gap)
                if gap > NOTICEABLE_GAP:
                    await hooks.was_down(tx, since, context.now)
                if gap > NOTICEABLE_GAP and not adopting:
                    await tx.matches.call_back(one, context.now, TIME_TO_RETURN)
            lease.adopted_at = context.now if adopting else None
            await _renew(tx, context, lease)


async def _leases(tx: Transaction, context: Context, count: int) -> list[Lease]:
    leases = await tx.shards.leases()
    if not leases or leases[0].shard_count != count:
        # Servers have been dealt out anew, so all that is known is when the last process stopped.
        alive_at = max((lease.alive_at for lease in leases), default=context.now)
        leases = [Lease(count, shard_id, alive_at, "") for shard_id in range(count)]
        await tx.shards.clear()
        for lease in leases:
            await tx.shards.save(lease)
    return leases


async def _renew(tx: Transaction, context: Context, lease: Lease) -> None:
    lease.alive_at, lease.holder = context.now, context.process
    await tx.shards.save(lease)


async def heartbeat(context: Context, running: ShardSet, own: ShardSet) -> tuple[ShardSet, ...]:
    """Renew this process's leases. Return the shards that it holds, the silent ones, and those to adopt.

    Nobody can click on a dead process's shard, so its clocks are left stopped for a long while,
    in the hope that it comes back. Only its edits and AI turns are taken on as soon as it is silent.
    """
    held, silent, abandoned = [], [], []
    async with context.db.write(NOWHERE) as tx:
        for lease in await tx.shards.leases():
            foreign = lease.shard_id not in own.ids
            if lease.shard_count != own.count:
                continue
            if lease.shard_id in running.ids or (foreign and lease.holder == context.process):
                await _renew(tx, context, lease)
                held.append(lease.shard_id)
            elif foreign and context.now - lease.alive_at > context.settings.takeover_minutes * MINUTE:
                abandoned.append(lease.shard_id)
            elif foreign and context.now - lease.alive_at > 2 * context.settings.heartbeat_seconds * SECOND:
                silent.append(lease.shard_id)
    return tuple(ShardSet(own.count, tuple(ids)) for ids in (held, silent, abandoned))
