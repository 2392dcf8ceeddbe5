"""A server's settings and a player's preferences."""

from dataclasses import replace
from typing import Any

from bot.errors import PlayerError
from bot.model.match import Status
from bot.model.people import Player, Server
from bot.service.context import Request
from bot.storage.locks import EVERYWHERE


def _require_manager(request: Request) -> int:
    # Servers can open any command to anyone, and a panel outlives its opener's role.
    if not request.manager or request.place.server_id is None:
        raise PlayerError(
            "Only someone who may manage this server can change its settings. Yours are in `/preferences`."
        )
    return request.place.server_id


async def server(request: Request) -> Server:
    async with request.db.read() as tx:
        return await tx.servers.get(_require_manager(request))


async def change_server(request: Request, **changes: Any) -> Server:
    async with request.write() as tx:
        changed = replace(await tx.servers.get(_require_manager(request)), **changes)
        await tx.servers.save(changed)
        return changed


async def reset_leaderboard(request: Request) -> None:
    async with request.write() as tx:
        await tx.records.reset(_require_manager(request))


async def public_language(request: Request) -> str | None:
    """The language of a public answer here; None if the server keeps the bot out of this channel."""
    async with request.db.read() as tx:
        server = await tx.servers.get(request.place.server_id)
    return server.language or request.place.language if request.place.allowed_by(server) else None


async def player(request: Request) -> Player:
    async with request.db.read() as tx:
        return await tx.people.player(request.user_id)


async def theme(request: Request) -> str:
    return (await player(request)).theme


async def change_player(request: Request, **changes: Any) -> Player:
    async with request.db.write(EVERYWHERE) as tx:
        changed = replace(await tx.people.player(request.user_id), **changes)
        await tx.people.save(changed)
        if "theme" in changes:
            for match in await tx.matches.of_player(request.user_id, Status.RUNNING):
                match.set_theme(request.user_id, changed.theme)
                match.redraw(request.now)
                await tx.matches.save(match)
        return changed
