"""What a server's managers can choose about its leaderboard."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any
from bot.errors import PlayerError
from bot.model.champions import Honours
from bot.model.people import Server
from bot.service.context import Request
from bot.service.leaderboard import titles
from uttt import Rules


async def honours(request: Request) -> Honours:
    async with request.db.read() as tx:
        return await tx.champions.honours(request.require_manager())

async def set_podium_channel(request: Request, channel_id: int | None) -> None:
    async with request.write_here() as tx:
        chosen = await tx.champions.honours(request.require_manager())
        await tx.champions.save(replace(chosen, channel_id=channel_id, channel_refused=False))

async def set_champion_role(request: Request, role_id: int | None, *, outranks_asker: bool) -> None:
    server_id = request.require_manager()
    if outranks_asker:  # or a manager could win themselves more rights than they have
        raise PlayerError("That role has permissions that you do not have. Choose one with fewer.")
    async with request.write_here() as tx:
        await tx.champions.save(replace(await tx.champions.honours(server_id), role_id=role_id))
        await titles.order_role(tx, request, server_id)

async def reset_leaderboard(request: Request) -> None:
    server_id = request.require_manager()
    async with request.write_here() as tx:
        await tx.leaderboard.reset(server_id)
        await tx.ledger.reset(server_id)
        await tx.champions.reset(server_id)
        await tx.chores.clear(server_id)
        await titles.order_role(tx, request, server_id)
