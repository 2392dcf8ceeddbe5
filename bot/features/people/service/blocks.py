"""Whose challenges a person does not want."""

from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager

from bot.errors import PlayerError
from bot.model.people import EVERYONE
from bot.service.context import Request

MAX_BLOCKED = 25  # as many as one menu can show


async def of(request: Request) -> set[int]:
    async with request.db.read() as tx:
        return await tx.blocks.of(request.user_id)


@asynccontextmanager
async def _changing(request: Request) -> AsyncIterator[set[int]]:
    async with request.db.write(request.user_id) as tx:
        yield (blocked := await tx.blocks.of(request.user_id))
        if len(blocked - {EVERYONE}) > MAX_BLOCKED:
            raise PlayerError.plural(
                "You can block {count} person at most. `/preferences` can block all challenges.",
                "You can block {count} people at most. `/preferences` can block all challenges.",
                MAX_BLOCKED,
            )
        await tx.blocks.replace(request.user_id, blocked - {request.user_id})


async def add(request: Request, user_id: int) -> None:
    async with _changing(request) as blocked:
        blocked.add(user_id)


async def set_people(request: Request, user_ids: Collection[int]) -> None:
    async with _changing(request) as blocked:
        blocked &= {EVERYONE}
        blocked.update(user_ids)


async def set_everyone(request: Request, *, blocking: bool) -> None:
    async with _changing(request) as blocked:
        (blocked.add if blocking else blocked.discard)(EVERYONE)
