"""Results, ratings, and the order in which a table lists them."""

from collections.abc import Collection, Iterable, Mapping
from functools import cache
from typing import Any

from sqlalchemy import Column, Executable, Select, and_, bindparam, delete, func, select, update

from bot.features.leaderboard.model.ratings import ALL_TIME, Ranked, Rating
from bot.features.leaderboard.queries.ledger import BARRED
from bot.features.leaderboard.schema import absences, histories, ratings, shown_wins
from bot.model import elo
from bot.model.people import ERASED
from bot.storage.schema import results
from bot.storage.sql import Queries, insert_for

# These take a server and a season. Building them for each call would cost more than running them.
_IN_TABLE = and_(ratings.c.server_id == bindparam("server_id"), ratings.c.season == bindparam("season"))
_AWAY = select(absences.c.user_id).where(absences.c.server_id == bindparam("server_id"))
_LISTED = and_(_IN_TABLE, ratings.c.user_id.not_in(_AWAY))
_BEST_FIRST = ratings.c.points.desc(), ratings.c.user_id
_SIZE = select(func.count()).where(_LISTED)
_AHEAD = select(func.count()).where(ratings.c.points > bindparam("points"), _LISTED)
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


class Ratings(Queries):
    async def records_against_ai(self, server_id: int | None, user_id: int) -> list[tuple[str, int, int]]:
        """Return each level and number of half points, with how many games ended so."""
        query = _counting(server_id, user_id, results.c.level).where(results.c.level.is_not(None))
        return [(level, scored, count) for level, scored, count in await self._connection.execute(query)]

    async def records_against_people(self, server_id: int | None, user_id: int) -> list[tuple[int, int, int]]:
        """The same by opponent. In a server nobody is named, and then the opponent is `ERASED`."""
        by = () if server_id else (results.c.opponent_id,)
        query = _counting(server_id, user_id, *by).where(results.c.level.is_(None))
        rows = await self._connection.execute(query)
        return [((who[0] if who else None) or ERASED, scored, count) for *who, scored, count in rows]

    async def streak_against_people(self, user_id: int) -> tuple[int, int]:
        """Return the half points of their last game anywhere, and how many in a row ended so."""
        theirs = results.c.user_id == user_id, results.c.level.is_(None)
        latest = select(results.c.id, results.c.half_points).where(*theirs).order_by(results.c.id.desc())
        if (last := (await self._connection.execute(latest.limit(1))).first()) is None:
            return 0, 0
        broken_at = await self._connection.scalar(latest.where(results.c.half_points != last[1]).limit(1))
        length = await self._value(select(func.count()).where(*theirs, results.c.id > (broken_at or 0)))
        return last[1], length or 0

    async def hall(self, server_id: int) -> list[tuple[str, int]]:
        """Each level with each member who has beaten it and is not barred, earliest first."""
        query = (
            select(results.c.level, results.c.user_id)
            .filter_by(server_id=server_id, in_hall=True)
            .where(results.c.user_id.not_in(_AWAY), results.c.user_id.not_in(BARRED))
            .group_by(results.c.level, results.c.user_id)
            .order_by(func.min(results.c.id))
        )
        shown = select(shown_wins.c.level, shown_wins.c.user_id).filter_by(server_id=server_id)
        shown = shown.where(shown_wins.c.user_id.not_in(_AWAY), shown_wins.c.user_id.not_in(BARRED))
        found = []
        for each in (query, shown.order_by(shown_wins.c.shown_at)):
            rows = await self._connection.execute(each, {"server_id": server_id})
            found += [(level, user_id) for level, user_id in rows]
        return list(dict.fromkeys(found))

    async def shown_win(self, server_id: int, user_id: int) -> str | None:
        return await self._value(select(shown_wins.c.level).filter_by(server_id=server_id, user_id=user_id))

    async def show_win(self, server_id: int, user_id: int, level: str | None, now: int) -> None:
        key = {"server_id": server_id, "user_id": user_id}
        if level:
            await self._put(shown_wins, {**key, "level": level, "shown_at": now})
        else:
            await self._connection.execute(delete(shown_wins).filter_by(**key))

    async def hall_players(self, server_id: int) -> list[int]:
        """Including those who are away."""
        query = select(results.c.user_id).filter_by(server_id=server_id, in_hall=True)
        shown = select(shown_wins.c.user_id).filter_by(server_id=server_id)
        return list(await self._connection.scalars(query.union(shown)))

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

    async def size(self, server_id: int, season: str) -> int:
        """How many players a table lists. It leaves out those who are away."""
        return await self._connection.scalar(_SIZE, {"server_id": server_id, "season": season}) or 0

    async def ranked(self, rating: Rating) -> Ranked:
        values = {"server_id": rating.server_id, "season": rating.season, "points": rating.points}
        return Ranked(1 + (await self._connection.scalar(_AHEAD, values) or 0), rating)

    async def page(self, server_id: int, season: str, skip: int, most: int) -> list[Ranked]:
        """Equals have the same place."""
        values = {"server_id": server_id, "season": season, "skip": skip, "most": most}
        rows: list[Ranked] = []
        for place, row in enumerate((await self._connection.execute(_PAGE, values)).mappings(), skip + 1):
            rating = self._build(Rating, row)
            if rows and rows[-1].rating.points == rating.points:
                place = rows[-1].place
            elif skip and not rows:  # an equal may be on the page before
                place = (await self.ranked(rating)).place
            rows.append(Ranked(place, rating))
        return rows

    async def players(self, server_id: int, season: str, most: int | None) -> list[int]:
        """Best first, including those who are away."""
        query = select(ratings.c.user_id).where(_IN_TABLE).order_by(*_BEST_FIRST).limit(most)
        return list(await self._connection.scalars(query, {"server_id": server_id, "season": season}))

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
        for table in (ratings, histories, shown_wins):
            await self._connection.execute(delete(table).filter_by(server_id=server_id))
        cleared = update(results).filter_by(server_id=server_id, in_hall=True).values(in_hall=False)
        await self._connection.execute(cleared)


def _counting(server_id: int | None, user_id: int, *by: Column[Any]) -> Select[*tuple[Any, ...]]:
    """Count a person's results in one server or in all places, by these columns and the half points."""
    query = select(*by, results.c.half_points, func.count()).where(results.c.user_id == user_id)
    # The sum keeps SQLite from the server's index, which would read everyone's results.
    query = query.where(results.c.server_id + 0 == server_id) if server_id else query
    return query.group_by(*by, results.c.half_points)


def _text(history: list[int]) -> str:
    return " ".join(map(str, history))
