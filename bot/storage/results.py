"""Each person's side of each finished game."""

from sqlalchemy import insert, select

from bot.model.results import Result
from bot.storage.schema import results
from bot.storage.sql import Queries


class Results(Queries):
    async def add(self, result: Result) -> None:
        """Store a result. A unique index refuses to count one twice."""
        await self._connection.execute(insert(results), vars(result))

    async def levels_beaten(self, user_id: int, levels: list[str]) -> list[str]:
        wins = (select(results.c.id).filter_by(user_id=user_id, level=each, half_points=2) for each in levels)
        beaten = (await self._connection.execute(select(*(each.exists() for each in wins)))).one()
        return [level for level, is_beaten in zip(levels, beaten, strict=True) if is_beaten]

    async def latest_against(self, user_id: int, levels: list[str], count: int) -> list[tuple[str, int]]:
        """Return the level and the half points of their last games against these levels, latest first."""
        query = select(results.c.level, results.c.half_points).filter_by(user_id=user_id)
        # Written so, the levels cannot tempt SQLite from the index that has the games in order.
        query = query.where(results.c.level.concat("").in_(levels)).order_by(results.c.id.desc()).limit(count)
        return [(level, half_points) for level, half_points in await self._connection.execute(query)]
