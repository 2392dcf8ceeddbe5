"""A server's settings."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from bot.errors import PlayerError
from bot.model.people import Server
from bot.service.context import Request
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
    """Return the settings, without any channel that is not among the `existing` ones."""
    async with request.db.read() as tx:
        server = await tx.servers.get(require_manager(request))
    kept = [channel_id for channel_id in server.channels if existing is None or channel_id in existing]
    return server if kept == server.channels else await change(request, channels=kept)


async def change(request: Request, **changes: Any) -> Server:
    async with request.write_here() as tx:
        changed = replace(await tx.servers.get(require_manager(request)), **changes)
        await tx.servers.save(changed)
        return changed


async def change_rules(request: Request, **options: str) -> None:
    await change(request, rules=str(replace(Rules.parse((await get(request)).rules), **options)))


async def reset_leaderboard(request: Request) -> None:
    async with request.write_here() as tx:
        await tx.leaderboard.reset(require_manager(request))


async def public_language(request: Request) -> str | None:
    """Return the language of a public answer here; None if the server keeps the bot out of this channel."""
    async with request.db.read() as tx:
        server = await tx.servers.get(request.origin.server_id)
    return server.language or request.origin.language if request.origin.allowed_by(server) else None
