"""A player's own choices, and whose challenges they do not want."""

from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from dataclasses import replace
from typing import Any

from bot.errors import PlayerError
from bot.model.match_state import Status
from bot.model.people import EVERYONE, Player
from bot.service.context import Request
from bot.storage.locks import EVERYWHERE

MAX_BLOCKED = 25  # as many as one menu can show


async def get(request: Request) -> Player:
    async with request.db.read() as tx:
        return await tx.people.player(request.user_id)


async def change(request: Request, **changes: Any) -> Player:
    async with request.db.write(EVERYWHERE if "theme" in changes else request.user_id) as tx:
        changed = replace(await tx.people.player(request.user_id), **changes)
        await tx.people.save(changed)
        if "theme" in changes:
            for match in await tx.matches.of_player(request.user_id, Status.RUNNING):
                match.set_theme(request.user_id, changed.theme)
                match.message.redraw(request.now)
                await tx.matches.save(match)
        return changed


async def blocked_by(request: Request) -> set[int]:
    async with request.db.read() as tx:
        return await tx.blocks.of(request.user_id)


@asynccontextmanager
async def _changing_blocks(request: Request) -> AsyncIterator[set[int]]:
    async with request.db.write(request.user_id) as tx:
        yield (blocked := await tx.blocks.of(request.user_id))
        if len(blocked - {EVERYONE}) > MAX_BLOCKED:
            raise PlayerError.plural(
                "You can block {count} person at most. `/preferences` can block all challenges.",
                "You can block {count} people at most. `/preferences` can block all challenges.",
                MAX_BLOCKED,
            )
        await tx.blocks.replace(request.user_id, blocked - {request.user_id})


async def block(request: Request, user_id: int) -> None:
    async with _changing_blocks(request) as blocked:
        blocked.add(user_id)


async def set_blocked(request: Request, user_ids: Collection[int]) -> None:
    async with _changing_blocks(request) as blocked:
        blocked &= {EVERYONE}
        blocked.update(user_ids)


async def block_everyone(request: Request, *, blocking: bool) -> None:
    async with _changing_blocks(request) as blocked:
        (blocked.add if blocking else blocked.discard)(EVERYONE)
