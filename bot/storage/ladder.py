"""The queries about someone's progress against the AI."""

from sqlalchemy import insert, select

from bot.model.ladder import Rating
from bot.storage.schema import ai_ratings, matches, results
from bot.storage.sql import Queries


class Ladder(Queries):
    async def ratings(self, user_id: int, most: int) -> list[Rating]:
        """Return their rating after each of their last games, oldest first."""
        query = select(ai_ratings.c.points, ai_ratings.c.games).filter_by(user_id=user_id)
        rows = await self._connection.execute(query.order_by(ai_ratings.c.id.desc()).limit(most))
        return [Rating(*row) for row in rows][::-1]

    async def rating(self, user_id: int) -> Rating:
        return next(iter(await self.ratings(user_id, 1)), Rating())

    async def add(self, user_id: int, rating: Rating) -> None:
        await self._connection.execute(
            insert(ai_ratings).values(user_id=user_id, points=rating.points, games=rating.games)
        )

    async def beaten(
        self, user_id: int, levels: list[str], *, unaided: bool = False, server_id: int | None = None
    ) -> list[str]:
        """Return those of the levels that they have beaten under standard rules, by default anywhere."""
        wins = select(results.c.id).filter_by(user_id=user_id, half_points=2)
        wins = wins.filter_by(server_id=server_id) if server_id else wins
        game = select(matches.c.id).where(matches.c.id == results.c.match_id, matches.c.rules == "standard")
        game = game.where(~matches.c.assisted) if unaided else game
        by_level = (wins.where(results.c.level == each, game.exists()).exists() for each in levels)
        found = (await self._connection.execute(select(*by_level))).one()
        return [level for level, is_beaten in zip(levels, found, strict=True) if is_beaten]

    async def latest_scores(self, user_id: int, most: int) -> list[int]:
        """Return the half points of their last games against the AI, latest first."""
        query = select(results.c.half_points).filter_by(user_id=user_id)
        # Written so, the level cannot tempt SQLite from the index that has the games in order.
        query = query.where(results.c.level.concat("") != "").order_by(results.c.id.desc()).limit(most)
        return list(await self._connection.scalars(query))
