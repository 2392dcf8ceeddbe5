"""Progress in puzzles, daily reminders and daily posts."""

from sqlalchemy import delete, select

from bot.features.puzzles.model import Attempt, DailyPost, Mode, Reminder, Solver
from bot.features.puzzles.schema import attempts, daily_posts, puzzlers, reminders, solvers
from bot.storage.sql import Queries


class Solvers(Queries):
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


class Subscriptions(Queries):
    async def reminder(self, user_id: int) -> Reminder | None:
        return await self._find(Reminder, reminders, user_id=user_id)

    async def post(self, server_id: int) -> DailyPost | None:
        return await self._find(DailyPost, daily_posts, server_id=server_id)

    async def save(self, wish: Reminder | DailyPost) -> None:
        await self._put(reminders if isinstance(wish, Reminder) else daily_posts, vars(wish))

    async def remove_reminder(self, user_id: int) -> None:
        await self._connection.execute(delete(reminders).filter_by(user_id=user_id))

    async def remove_post(self, server_id: int) -> None:
        await self._connection.execute(delete(daily_posts).filter_by(server_id=server_id))
