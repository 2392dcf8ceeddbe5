"""Cached reviews, and progress in puzzles."""

from typing import Any

from sqlalchemy import delete, select

from bot.model.puzzles import Attempt, Mode, Solver
from bot.storage.sql import Queries
from bot.storage.tables import attempts, puzzlers, reviews, solvers


class Learning(Queries):
    async def verdicts(self, code: str) -> list[list[Any]] | None:
        return await self._value(select(reviews.c.verdicts).filter_by(code=code))

    async def cache(self, code: str, verdicts: list[list[Any]], now: int, *, keep_since: int) -> None:
        await self._connection.execute(delete(reviews).where(reviews.c.made_at < keep_since))
        await self._put(reviews, {"code": code, "verdicts": verdicts, "made_at": now})

    async def solver(self, user_id: int) -> Solver:
        return await self._find_or_new(Solver, solvers, user_id=user_id)

    async def attempt(self, user_id: int, mode: Mode) -> Attempt:
        return await self._find_or_new(Attempt, attempts, user_id=user_id, mode=mode)

    async def save(self, solver: Solver, attempt: Attempt) -> None:
        await self._put(solvers, vars(solver))
        await self._put(attempts, vars(attempt))

    async def enrol(self, server_id: int, user_id: int, day: int) -> None:
        await self._put(puzzlers, {"server_id": server_id, "user_id": user_id, "day": day})

    async def streaks(self, server_id: int, since_day: int) -> list[Solver]:
        """The server's unbroken streaks, longest first."""
        query = select(solvers).join(puzzlers, puzzlers.c.user_id == solvers.c.user_id)
        query = query.where(puzzlers.c.server_id == server_id, solvers.c.last_day >= since_day)
        return await self._all(Solver, query.order_by(solvers.c.streak.desc(), solvers.c.rating.desc()))
