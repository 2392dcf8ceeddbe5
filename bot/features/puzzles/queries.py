"""The tables and queries of puzzles, daily reminders and daily posts."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Index,
    Integer,
    String,
    Table,
    delete,
    or_,
    select,
    update,
)

from bot.features.puzzles.model import Attempt, DailyPost, Mode, PostSolver, Reminder, Solver, State
from bot.storage.schema import enum_type, keys, metadata, optional, required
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
    *optional(BigInteger, "message_id"),
    *(Column(name, Integer, nullable=False, server_default="0") for name in ("day", "streak", "solved_day")),
)

post_solvers = Table(
    "post_solvers",
    metadata,
    *keys(BigInteger, "server_id", "user_id"),
    *keys(Integer, "day"),
    *optional(Integer, "tries"),
    *optional(BigInteger, "solved_at"),
    Index("post_solvers_user", "user_id"),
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


class PostSolvers(Queries):
    async def add(self, server_id: int, user_id: int, day: int) -> None:
        key = {"server_id": server_id, "user_id": user_id, "day": day}
        await self._put(post_solvers, vars(await self._find_or_new(PostSolver, post_solvers, **key)))

    async def set_solved(self, user_id: int, day: int, tries: int, now: int) -> list[int]:
        """Return the ids of the servers for which that is news."""
        query = update(post_solvers).filter_by(user_id=user_id, day=day, tries=None)
        query = query.values(tries=tries, solved_at=now)
        return list(await self._connection.scalars(query.returning(post_solvers.c.server_id)))

    async def servers_listing(self, user_id: int) -> set[int]:
        query = select(post_solvers.c.server_id).where(
            post_solvers.c.user_id == user_id, post_solvers.c.tries > 0
        )
        return set(await self._connection.scalars(query))

    async def solved(self, server_id: int) -> list[PostSolver]:
        """By day, and then the fewest tries and the earliest first."""
        columns = post_solvers.c
        query = select(post_solvers).where(columns.server_id == server_id, columns.tries > 0)
        return await self._all(PostSolver, query.order_by(columns.day, columns.tries, columns.solved_at))

    async def forget(self, server_id: int, before: int | None = None) -> None:
        query = delete(post_solvers).filter_by(server_id=server_id)
        await self._connection.execute(query if before is None else query.where(post_solvers.c.day < before))
