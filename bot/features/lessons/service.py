"""Remembering which lessons someone has done, and where they stopped."""

from collections.abc import Callable
from contextlib import suppress

from bot.features.lessons.model.learner import Learner
from bot.features.lessons.queries import Learners
from bot.service.context import Request
from bot.storage.engines import DatabaseError


async def progress(request: Request) -> Learner:
    async with request.db.read() as tx:
        return await Learners(tx).get(request.user_id)


async def visit(request: Request, step: int) -> Learner:
    return await _change(request, lambda learner: learner.opening(step))


async def solve(request: Request, step: int) -> Learner:
    return await _change(request, lambda learner: learner.solving(step))


async def _change(request: Request, change: Callable[[Learner], Learner]) -> Learner:
    """Most taps change nothing, and those need not wait in line with the games' writes."""
    before = await progress(request)
    if (learner := change(before)) != before:
        with suppress(DatabaseError):  # a lesson can go on without being remembered
            async with request.db.write(request.user_id) as tx:
                learner = change(await Learners(tx).get(request.user_id))
                await Learners(tx).save(learner)
    return learner
