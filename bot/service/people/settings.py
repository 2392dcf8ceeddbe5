"""A server's settings."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from bot.errors import PlayerError
from bot.model.champions import Honours
from bot.model.people import Server
from bot.service.context import Request
from bot.service.leaderboard import titles
from uttt import Rules


def require_manager(request: Request) -> int:
    """Return the id of the server, provided that the asker manages it."""
    # Servers can open any command to anyone, and a panel outlives its opener's role.
    if not request.manager or request.origin.server_id is None:
        raise PlayerError(
            "Only someone who may manage this server can change its settings. Yours are in `/preferences`."
        )
    return request.origin.server_id


async def get(request: Request, existing: Collection[int] | None = None) -> Server:
    """Return the settings, without the channels that are not among the `existing` ones, unless none is."""
    async with request.db.read() as tx:
        server = await tx.servers.get(require_manager(request))
    kept = [channel_id for channel_id in server.channels if existing is None or channel_id in existing]
    return server if kept in ([], server.channels) else await change(request, channels=kept)


async def change(request: Request, **changes: Any) -> Server:
    async with request.write_here() as tx:
        changed = replace(await tx.servers.get(require_manager(request)), **changes)
        await tx.servers.save(changed)
        return changed


async def change_rules(request: Request, **options: str) -> None:
    await change(request, rules=str(replace(Rules.parse((await get(request)).rules), **options)))


async def honours(request: Request) -> Honours:
    async with request.db.read() as tx:
        return await tx.champions.honours(require_manager(request))


async def set_podium_channel(request: Request, channel_id: int | None) -> None:
    async with request.write_here() as tx:
        chosen = await tx.champions.honours(require_manager(request))
        await tx.champions.save(replace(chosen, channel_id=channel_id, channel_refused=False))


async def set_champion_role(request: Request, role_id: int | None, *, outranks_asker: bool) -> None:
    server_id = require_manager(request)
    if outranks_asker:  # or a manager could win themselves more rights than they have
        raise PlayerError("That role has permissions that you do not have. Choose one with fewer.")
    async with request.write_here() as tx:
        await tx.champions.save(replace(await tx.champions.honours(server_id), role_id=role_id))
        await titles.order_role(tx, request, server_id)


async def reset_leaderboard(request: Request) -> None:
    server_id = require_manager(request)
    async with request.write_here() as tx:
        await tx.leaderboard.reset(server_id)
        await tx.ledger.reset(server_id)
        await tx.champions.reset(server_id)
        await tx.chores.clear(server_id)
        await titles.order_role(tx, request, server_id)


async def public_language(request: Request) -> str | None:
    """Return the language of a public answer here; None if the server keeps the bot out of this channel."""
    async with request.db.read() as tx:
        server = await tx.servers.get(request.origin.server_id)
    return server.language or request.origin.language if request.origin.allowed_by(server) else None
