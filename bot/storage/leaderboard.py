"""Results, ratings, and the order in which a table lists them."""

from collections.abc import Collection, Iterable, Mapping
from functools import cache

from sqlalchemy import Executable, and_, bindparam, case, delete, func, insert, or_, select, update

from bot.model import elo
from bot.model.leaderboard import (
    ALL_TIME,
    CROWD,
    PROVISIONAL_GAMES,
    PROVISIONAL_OPPONENTS,
    Ranked,
    Ranking,
    Rating,
    Result,
)
from bot.storage.ledger import BARRED
from bot.storage.sql import Queries, insert_for
from bot.storage.tables import absences, histories, ratings, results

# These take a `Ranking` as their parameters. Building them for each call would cost more than running them.
_IN_TABLE = and_(ratings.c.server_id == bindparam("server_id"), ratings.c.season == bindparam("season"))
_AWAY = select(absences.c.user_id).where(absences.c.server_id == bindparam("server_id"))
_LISTED = and_(_IN_TABLE, ratings.c.user_id.not_in(_AWAY))
_PROVISIONAL = case(
    (or_(ratings.c.games < PROVISIONAL_GAMES, ratings.c.opponents < bindparam("opponents_needed")), 1),
    else_=0,
)
_BEST_FIRST = _PROVISIONAL, ratings.c.points.desc(), ratings.c.user_id
_FIRST_FEW = select(func.count()).select_from(
    select(ratings.c.user_id).where(_IN_TABLE).limit(CROWD).subquery()
)
_SIZE = select(func.count()).where(_LISTED)
_AHEAD = select(func.count()).where(
    or_(
        bindparam("provisional") > _PROVISIONAL,
        and_(bindparam("provisional") == _PROVISIONAL, ratings.c.points > bindparam("points")),
    ),
    _LISTED,
)
# Sorting the ids alone needs only the index.
_PAGE_IDS = select(ratings.c.user_id).where(_LISTED).order_by(*_BEST_FIRST)
_PAGE = (
    select(ratings)
    .where(
        _IN_TABLE,
        ratings.c.user_id.in_(_PAGE_IDS.offset(bindparam("skip")).limit(bindparam("most")).correlate(None)),
    )
    .order_by(*_BEST_FIRST)
)
# Hopping from each season to the next reads a row for each, where DISTINCT would read every rating.
_FIRST_SEASON = select(func.min(ratings.c.season).label("season")).where(
    ratings.c.server_id == bindparam("server_id")
)
_HOPS = _FIRST_SEASON.cte("hops", recursive=True)
_NEXT_SEASON = _FIRST_SEASON.where(ratings.c.season > _HOPS.c.season).scalar_subquery()
_SEASONS = select(_HOPS.union_all(select(_NEXT_SEASON).where(_HOPS.c.season.is_not(None))).c.season)


@cache
def _extend_history(dialect: str) -> Executable:
    statement = insert_for(dialect, histories)
    longer = histories.c.points + " " + statement.excluded.points
    return statement.on_conflict_do_update(index_elements=histories.primary_key, set_={"points": longer})


class Leaderboards(Queries):
    async def add(self, result: Result) -> None:
        """Store a result. A unique index refuses to count one twice."""
        await self._connection.execute(insert(results), vars(result))

    async def results(self, server_id: int | None, user_id: int) -> list[Result]:
        """Oldest first, in one server or in all places."""
        query = select(results).filter_by(user_id=user_id).order_by(results.c.id)
        return await self._all(Result, query.filter_by(server_id=server_id) if server_id else query)

    async def levels_beaten(self, user_id: int, levels: list[str]) -> list[str]:
        query = select(results.c.level).filter_by(user_id=user_id, half_points=2).distinct()
        return list(await self._connection.scalars(query.where(results.c.level.in_(levels))))

    async def latest_against(self, user_id: int, levels: list[str], count: int) -> list[tuple[str, int]]:
        """Return the level and the half points of their last games against these levels, latest first."""
        query = select(results.c.level, results.c.half_points).filter_by(user_id=user_id)
        query = query.where(results.c.level.in_(levels)).order_by(results.c.id.desc()).limit(count)
        return [(level, half_points) for level, half_points in await self._connection.execute(query)]

    async def hall(self, server_id: int) -> list[tuple[str, int]]:
        """Each level with each member who has beaten it and is not barred, earliest first."""
        query = (
            select(results.c.level, results.c.user_id)
            .filter_by(server_id=server_id, in_hall=True)
            .where(results.c.user_id.not_in(_AWAY), results.c.user_id.not_in(BARRED))
            .group_by(results.c.level, results.c.user_id)
            .order_by(func.min(results.c.id))
        )
        rows = await self._connection.execute(query, {"server_id": server_id})
        return [(level, user_id) for level, user_id in rows]

    async def hall_players(self, server_id: int) -> list[int]:
        """Including those who are away."""
        query = select(results.c.user_id).filter_by(server_id=server_id, in_hall=True).distinct()
        return list(await self._connection.scalars(query))

    async def rating(self, server_id: int, season: str, user_id: int) -> Rating:
        """A newcomer's has no games."""
        return await self._find_or_new(Rating, ratings, server_id=server_id, season=season, user_id=user_id)

    async def points_of(self, server_id: int, user_ids: Collection[int]) -> dict[int, float]:
        query = select(ratings).filter_by(server_id=server_id, season=ALL_TIME)
        found = await self._all(Rating, query.where(ratings.c.user_id.in_(list(user_ids))))
        return dict.fromkeys(user_ids, elo.START) | {rating.user_id: rating.points for rating in found}

    async def ratings(self, server_id: int, season: str) -> list[Rating]:
        """Everyone's, in no order."""
        return await self._all(Rating, select(ratings).filter_by(server_id=server_id, season=season))

    async def save(self, changed: Iterable[Rating]) -> None:
        await self._put_all(ratings, [{**vars(rating), "games": rating.games} for rating in changed])

    async def remove(self, server_id: int, season: str, user_ids: Collection[int]) -> None:
        rated = delete(ratings).filter_by(server_id=server_id, season=season)
        await self._connection.execute(rated.where(ratings.c.user_id.in_(user_ids)))
        if season == ALL_TIME:
            drawn = delete(histories).filter_by(server_id=server_id)
            await self._connection.execute(drawn.where(histories.c.user_id.in_(user_ids)))

    async def history(self, server_id: int, user_id: int) -> list[int]:
        """The all-time rating after each game."""
        query = select(histories.c.points).filter_by(server_id=server_id, user_id=user_id)
        return list(map(int, (await self._value(query) or "").split()))

    async def extend_histories(self, changed: Iterable[Rating]) -> None:
        rows = [
            {"server_id": each.server_id, "user_id": each.user_id, "points": str(round(each.points))}
            for each in changed
        ]
        await self._connection.execute(_extend_history(self._connection.dialect.name), rows)

    async def differing_histories(self, server_id: int, wanted: Mapping[int, list[int]]) -> set[int]:
        """Return the players whose stored history is not the one wanted."""
        query = select(histories.c.user_id, histories.c.points).filter_by(server_id=server_id)
        stored = dict((await self._connection.execute(query)).all())
        return {user_id for user_id, points in wanted.items() if stored.get(user_id) != _text(points)}

    async def save_histories(self, server_id: int, changed: Mapping[int, list[int]]) -> None:
        rows = [
            {"server_id": server_id, "user_id": user_id, "points": _text(points)}
            for user_id, points in changed.items()
        ]
        await self._put_all(histories, rows)

    async def ranking(self, server_id: int, season: str) -> Ranking:
        players = await self._connection.scalar(_FIRST_FEW, {"server_id": server_id, "season": season})
        return Ranking(server_id, season, PROVISIONAL_OPPONENTS if players == CROWD else 0)

    async def size(self, ranking: Ranking) -> int:
        """How many players it lists. It leaves out those who are away."""
        return await self._connection.scalar(_SIZE, ranking._asdict()) or 0

    async def ranked(self, ranking: Ranking, rating: Rating) -> Ranked:
        provisional = ranking.is_provisional(rating)
        values = ranking._asdict() | {"provisional": int(provisional), "points": rating.points}
        return Ranked(1 + (await self._connection.scalar(_AHEAD, values) or 0), rating, provisional)

    async def page(self, ranking: Ranking, skip: int, most: int) -> list[Ranked]:
        """Equals have the same place."""
        found = await self._connection.execute(_PAGE, ranking._asdict() | {"skip": skip, "most": most})
        rows: list[Ranked] = []
        for place, row in enumerate(found.mappings(), start=skip + 1):
            rating = self._build(Rating, row)
            provisional = ranking.is_provisional(rating)
            if rows and (rows[-1].provisional, rows[-1].rating.points) == (provisional, rating.points):
                place = rows[-1].place
            elif skip and not rows:  # an equal may be on the page before
                place = (await self.ranked(ranking, rating)).place
            rows.append(Ranked(place, rating, provisional))
        return rows

    async def players(self, ranking: Ranking, most: int | None) -> list[int]:
        """Best first, including those who are away."""
        query = select(ratings.c.user_id).where(_IN_TABLE).order_by(*_BEST_FIRST).limit(most)
        return list(await self._connection.scalars(query, ranking._asdict()))

    async def months(self, server_id: int) -> list[str]:
        """Those with a rated game, latest first."""
        seasons = await self._connection.scalars(_SEASONS, {"server_id": server_id})
        return sorted(set(seasons) - {None, ALL_TIME}, reverse=True)

    async def away(self, server_id: int, user_ids: Collection[int]) -> set[int]:
        """Those of them who were last known to have left the server."""
        query = _AWAY.where(absences.c.user_id.in_(user_ids))
        return set(await self._connection.scalars(query, {"server_id": server_id}))

    async def mark_away(self, server_id: int, user_ids: Collection[int]) -> None:
        # Going by the results leaves out someone who was erased while Discord was being asked.
        known = select(results.c.server_id, results.c.user_id).filter_by(server_id=server_id).distinct()
        statement = insert_for(self._connection.dialect.name, absences).on_conflict_do_nothing()
        columns = "server_id", "user_id"
        await self._connection.execute(
            statement.from_select(columns, known.where(results.c.user_id.in_(user_ids)))
        )

    async def mark_present(self, server_id: int, user_ids: Collection[int]) -> None:
        query = delete(absences).filter_by(server_id=server_id).where(absences.c.user_id.in_(user_ids))
        await self._connection.execute(query)

    async def reset(self, server_id: int) -> None:
        """Empty the leaderboards and the hall. Games and their results stay."""
        for table in (ratings, histories):
            await self._connection.execute(delete(table).filter_by(server_id=server_id))
        cleared = update(results).filter_by(server_id=server_id, in_hall=True).values(in_hall=False)
        await self._connection.execute(cleared)


def _text(history: list[int]) -> str:
    return " ".join(map(str, history))
