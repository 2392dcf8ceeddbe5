"""Results and ratings."""

from dataclasses import replace

from sqlalchemy import delete, func, insert, select, update

from bot.model.leaderboard import ALL_TIME, Rating, Result, Rivalry
from bot.model.people import ERASED
from bot.storage.sql import Queries
from bot.storage.tables import ratings, results, rivalries


class Leaderboards(Queries):
    async def add(self, result: Result) -> None:
        """Store a result. A unique index refuses to count one twice."""
        await self._connection.execute(insert(results), vars(result))

    async def results(self, server_id: int, user_id: int) -> list[Result]:
        """Oldest first."""
        query = select(results).filter_by(server_id=server_id, user_id=user_id).order_by(results.c.id)
        return await self._all(Result, query)

    async def hall(self, server_id: int) -> list[tuple[str, int]]:
        """Each level with each person who has beaten it, earliest first."""
        query = (
            select(results.c.level, results.c.user_id)
            .filter_by(server_id=server_id, in_hall=True)
            .group_by(results.c.level, results.c.user_id)
            .order_by(func.min(results.c.id))
        )
        return [(level, user_id) for level, user_id in await self._connection.execute(query)]

    async def rating(self, server_id: int, season: str, user_id: int) -> Rating | None:
        return await self._find(Rating, ratings, server_id=server_id, season=season, user_id=user_id)

    async def rivalry(self, rating: Rating, opponent: Rating) -> Rivalry:
        """A newcomer may be an erased opponent come back, so they take over what was won from those."""
        key = {"server_id": rating.server_id, "season": rating.season, "user_id": rating.user_id}
        if not opponent.games and (erased := await self._find(Rivalry, rivalries, **key, opponent_id=ERASED)):
            await self._connection.execute(delete(rivalries).filter_by(**key, opponent_id=ERASED))
            return replace(erased, opponent_id=opponent.user_id)
        return await self._find_or_new(Rivalry, rivalries, **key, opponent_id=opponent.user_id)

    async def save(self, rating: Rating, rivalry: Rivalry) -> None:
        await self._put(ratings, {**vars(rating), "points": rating.points})
        await self._put(rivalries, vars(rivalry))

    async def ranked(self, server_id: int, season: str, offset: int, limit: int) -> list[Rating]:
        query = select(ratings).filter_by(server_id=server_id, season=season)
        query = query.order_by(ratings.c.points.desc(), ratings.c.user_id).offset(offset).limit(limit)
        return await self._all(Rating, query)

    async def count(self, server_id: int, season: str, *, above: int | None = None) -> int:
        query = select(func.count()).select_from(ratings).filter_by(server_id=server_id, season=season)
        if above is not None:
            query = query.where(ratings.c.points > above)
        return await self._connection.scalar(query) or 0

    async def months(self, server_id: int) -> list[str]:
        """Those with a rated game, latest first."""
        season = ratings.c.season
        query = select(season).filter_by(server_id=server_id).where(season != ALL_TIME).distinct()
        return list(await self._connection.scalars(query.order_by(season.desc())))

    async def reset(self, server_id: int) -> None:
        """Empty the leaderboards and the hall. Games and their results stay."""
        for table in (ratings, rivalries):
            await self._connection.execute(delete(table).filter_by(server_id=server_id))
        cleared = update(results).filter_by(server_id=server_id).values(points=None, in_hall=False)
        await self._connection.execute(cleared)
