"""What follows when a channel is deleted, or the bot leaves a server."""

from collections.abc import Collection

from bot.model.clock import DAY, has_passed
from bot.model.match_state import Reason, Status
from bot.model.shards import ShardSet
from bot.model.tournament import Closure, Tournament
from bot.service.context import Context
from bot.service.games import lifecycle
from bot.service.tournaments import conduct
from bot.storage.database import Transaction

# Removing the bot by mistake should lose nothing.
WAIT_FOR_RETURN = DAY
KEEP_AFTER_LEAVING = 30 * DAY


async def channel_deleted(context: Context, server_id: int, channel_id: int) -> None:
    """Its games can be brought elsewhere with `/board`, but a tournament has nowhere to go on."""
    async with context.db.write(server_id) as tx:
        server = await tx.servers.get(server_id)
        # The last one stays listed, since an empty list would allow games everywhere.
        if channel_id in server.channels and len(server.channels) > 1:
            server.channels.remove(channel_id)
            await tx.servers.save(server)
        for tournament in await tx.tournaments.active_in_server(server_id):
            if tournament.message.channel_id == channel_id:
                await _close_for_good(tx, context, tournament)
        for match in await tx.matches.open_in_server(server_id):
            if match.message.channel_id == channel_id:
                match.lose_channel(context.moment, gone=True, last_seen=context.now)
                await tx.matches.save(match)


async def _close_for_good(tx: Transaction, context: Context, tournament: Tournament) -> None:
    tournament.set_weekly(None, context.now)
    await conduct.close(tx, context, tournament, Closure.UNREACHABLE)


async def left(context: Context, server_id: int) -> None:
    """Its games wait with their clocks stopped, and its data gets a day of erasure."""
    async with context.db.write(server_id) as tx:
        server = await tx.servers.get(server_id)
        if server.erase_at:
            return
        server.call_off_at, server.erase_at = context.now + WAIT_FOR_RETURN, context.now + KEEP_AFTER_LEAVING
        await tx.servers.save(server)
        for match in await tx.matches.open_in_server(server_id):
            match.message.mark_unreachable(stranded=True)
            await tx.matches.save(match)
        await tx.matches.pause(server_id)
        await tx.tournaments.pause(server_id)


async def joined(context: Context, server_id: int) -> None:
    """Games that have waited for the bot play on, with the time that they had."""
    async with context.db.write(server_id) as tx:
        server = await tx.servers.get(server_id)
        if server.call_off_at:
            left_at = server.call_off_at - WAIT_FOR_RETURN
            await tx.matches.refund_server(server_id, left_at, context.now)
            await tx.tournaments.refund_server(server_id, context.now - left_at, context.now)
            waiting = (
                *await tx.matches.open_in_server(server_id),
                *await tx.tournaments.active_in_server(server_id),
            )
            for item in waiting:
                item.message.mark_reachable(context.now)
                await tx.rows(type(item)).save(item)
        server.call_off_at = server.erase_at = None
        await tx.servers.save(server)


async def give_up(context: Context, server_id: int) -> None:
    """The bot has not been added again: first its games end without a result, and later its data goes."""
    async with context.db.write(server_id) as tx:
        server = await tx.servers.get(server_id)
        if has_passed(server.erase_at, context.now):
            await tx.servers.erase(server_id)
        elif has_passed(server.call_off_at, context.now):
            server.call_off_at = None
            await tx.servers.save(server)
            for tournament in await tx.tournaments.active_in_server(server_id):
                await _close_for_good(tx, context, tournament)
            for match in await tx.matches.open_in_server(server_id):
                if match.status is Status.INVITED:
                    await lifecycle.close_challenge(tx, context, match, Reason.EXPIRED)
                else:
                    await lifecycle.call_off(tx, context, match)


async def check_memberships(context: Context, shards: ShardSet, present: Collection[int]) -> None:
    """Catch up with the servers that added or removed the bot while it was down."""
    async with context.db.read() as tx:
        known = await tx.servers.erase_times()
    for server_id, erase_at in known.items():
        if shards.covers(server_id) and (server_id in present) != (erase_at is None):
            await (joined if server_id in present else left)(context, server_id)
