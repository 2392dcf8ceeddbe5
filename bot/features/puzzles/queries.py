"""The tables and queries of puzzles, daily reminders and daily posts."""

from sqlalchemy import JSON, BigInteger, Boolean, Column, Index, Integer, String, Table, delete, or_, select

from bot.features.puzzles.model import Attempt, DailyPost, Mode, Reminder, Solver, State
from bot.storage.schema import enum_type, keys, metadata, required
from bot.storage.sql import Queries

solvers = Table(
    "solvers",
    metadata,
    *keys(BigInteger, "user_id"),
    *required(Integer, "rating", "tried", "run", "best_run", "streak", "best_streak", "last_day"),
    *required(JSON, "seen"),
    *(
        Column(name, Integer, nullable=False, server_default="0")
        for name in ("forgiven_day", "excused_day", "shared_day")
    ),
)

attempts = Table(
    "attempts",
    metadata,
    *keys(BigInteger, "user_id"),
    *keys(enum_type(Mode), "mode"),
    *required(Integer, "revision", "day", "slips"),
    *required(String, "puzzle_id", "moves"),
    *required(enum_type(State), "state"),
)

# Who has opened a puzzle in which server, and on what day last: only they are in its table.
puzzlers = Table(
    "puzzlers",
    metadata,
    *keys(BigInteger, "server_id", "user_id"),
    *required(Integer, "day"),
    Index("puzzlers_user", "user_id"),
)

reminders = Table(
    "reminders",
    metadata,
    *keys(BigInteger, "user_id"),
    *required(String, "language"),
    Column("time_of_day", Integer, nullable=False, server_default="0"),
    *required(Integer, "ignored"),
)

daily_posts = Table(
    "daily_posts",
    metadata,
    *keys(BigInteger, "server_id"),
    *required(BigInteger, "channel_id"),
    *required(Integer, "time_of_day"),
    *required(Boolean, "refused"),
)


class Solvers(Queries):
    async def solver(self, user_id: int) -> Solver:
        return await self._find_or_new(Solver, solvers, user_id=user_id)

    async def attempt(self, user_id: int, mode: Mode) -> Attempt:
        return await self._find_or_new(Attempt, attempts, user_id=user_id, mode=mode)

    async def save(self, solver: Solver, attempt: Attempt) -> None:
        await self._put(solvers, vars(solver))
        await self._put(attempts, vars(attempt))

    async def save_all(self, changed: list[Solver]) -> None:
        await self._put_all(solvers, [vars(solver) for solver in changed])

    async def enrol(self, server_id: int, user_id: int, day: int) -> None:
        await self._put(puzzlers, {"server_id": server_id, "user_id": user_id, "day": day})

    async def streaks(self, day: int, server_id: int | None = None) -> list[Solver]:
        """The streaks that are unbroken on that day, in one server or anywhere, longest first."""
        # Two missed days break any streak. `Solver.streak_on` decides about the rest.
        query = select(solvers).where(or_(solvers.c.last_day >= day - 2, solvers.c.excused_day >= day - 2))
        if server_id is not None:
            query = query.join(puzzlers, puzzlers.c.user_id == solvers.c.user_id)
            query = query.where(puzzlers.c.server_id == server_id)
        recent = await self._all(Solver, query.order_by(solvers.c.streak.desc(), solvers.c.rating.desc()))
        return [solver for solver in recent if solver.streak_on(day)]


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
