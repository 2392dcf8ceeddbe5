"""A server's settings."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from bot.model.people import Server
from bot.service.context import Request
from uttt import Rules


async def get(request: Request, existing: Collection[int] | None = None) -> Server:
    """Return the settings, without the channels that are not among the `existing` ones, unless none is."""
    async with request.db.read() as tx:
        server = await tx.servers.get(request.require_manager())
    kept = [channel_id for channel_id in server.channels if existing is None or channel_id in existing]
    return server if kept in ([], server.channels) else await change(request, channels=kept)


async def change(request: Request, **changes: Any) -> Server:
    async with request.write_here() as tx:
        changed = replace(await tx.servers.get(request.require_manager()), **changes)
        await tx.servers.save(changed)
        return changed


async def change_rules(request: Request, **options: str) -> None:
    await change(request, rules=str(replace(Rules.parse((await get(request)).rules), **options)))
