"""What a server's managers can choose about its leaderboard."""

from dataclasses import replace

from bot.errors import PlayerError
from bot.features.leaderboard.model.honours import Honours
from bot.features.leaderboard.model.ratings import Task
from bot.features.leaderboard.queries import Champions, Ledger, Ratings
from bot.features.leaderboard.service import titles
from bot.service.context import Request


async def honours(request: Request) -> Honours:
    async with request.db.read() as tx:
        return await Champions(tx).honours(request.require_manager())


async def set_podium_channel(request: Request, channel_id: int | None) -> None:
    async with request.write_here() as tx:
        chosen = await Champions(tx).honours(request.require_manager())
        await Champions(tx).save(replace(chosen, channel_id=channel_id, channel_refused=False))


async def set_champion_role(request: Request, role_id: int | None, *, outranks_asker: bool) -> None:
    server_id = request.require_manager()
    if outranks_asker:  # or a manager could win themselves more rights than they have
        raise PlayerError("That role has permissions that you do not have. Choose one with fewer.")
    async with request.write_here() as tx:
        await Champions(tx).save(replace(await Champions(tx).honours(server_id), role_id=role_id))
        await titles.order_role(tx, request, server_id)


async def reset_leaderboard(request: Request) -> None:
    server_id = request.require_manager()
    async with request.write_here() as tx:
        await Ratings(tx).reset(server_id)
        await Ledger(tx).reset(server_id)
        await Champions(tx).reset(server_id)
        await tx.chores.cancel(*Task, server_id=server_id)
        await titles.order_role(tx, request, server_id)
