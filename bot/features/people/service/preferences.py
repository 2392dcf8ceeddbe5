"""A player's own choices."""

from dataclasses import replace
from typing import Any

from bot.model.match_state import Status
from bot.model.people import Player
from bot.service.context import Request
from bot.storage.locks import EVERYWHERE


async def get(request: Request) -> Player:
    async with request.db.read() as tx:
        return await tx.people.player(request.user_id)


async def change(request: Request, **changes: Any) -> Player:
    async with request.db.write(EVERYWHERE) as tx:
        changed = replace(await tx.people.player(request.user_id), **changes)
        await tx.people.save(changed)
        if "theme" in changes:
            for match in await tx.matches.of_player(request.user_id, Status.RUNNING):
                match.set_theme(request.user_id, changed.theme)
                match.message.redraw(request.now)
                await tx.matches.save(match)
        return changed
