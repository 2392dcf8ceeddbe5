"""What follows when a channel is deleted, or the bot leaves a server."""

from collections.abc import Collection

from bot.model.clock import DAY
from bot.model.match import Reason, Status
from bot.model.shards import ShardSet
from bot.service.context import Context
from bot.service.games import lifecycle
from bot.service.tournaments import entries

KEEP_AFTER_LEAVING = 30 * DAY  # so that removing the bot by mistake loses nothing


async def channel_deleted(context: Context, server_id: int, channel_id: int) -> None:
    """Its games can be brought elsewhere with `/board`, but a tournament has nowhere to go on."""
    async with context.db.write(server_id) as tx:
        server = await tx.servers.get(server_id)
        if channel_id in server.channels:
            server.channels.remove(channel_id)
            await tx.servers.save(server)
        for tournament in await tx.tournaments.active_in_server(server_id):
            if tournament.message.channel_id == channel_id:
                await entries.call_off(tx, context, tournament)
        for match in await tx.matches.open_in_server(server_id):
            if match.message.channel_id == channel_id:
                match.lose_channel(context.now, gone=True)
                await tx.matches.save(match)


async def note_membership(context: Context, server_id: int, *, present: bool) -> None:
    """On leaving, games there end without a result, and the server's data gets its day of erasure."""
    async with context.db.write(server_id) as tx:
        server = await tx.servers.get(server_id)
        server.erase_at = None if present else server.erase_at or context.now + KEEP_AFTER_LEAVING
        await tx.servers.save(server)
        if present:
            return
        for tournament in await tx.tournaments.active_in_server(server_id):
            await entries.call_off(tx, context, tournament)
        for match in await tx.matches.open_in_server(server_id):
            match.message.mark_unreachable()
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
            await note_membership(context, server_id, present=server_id in present)
