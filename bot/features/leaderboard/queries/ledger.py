"""Each server's rated games in the order in which they ended, and what moderators have ruled on them."""

import secrets
from collections.abc import Collection, Iterator, Sequence
from typing import Any

from sqlalchemy import (
    Column,
    ColumnElement,
    Row,
    Select,
    and_,
    bindparam,
    delete,
    exists,
    func,
    insert,
    literal_column,
    or_,
    select,
    update,
)

from bot.features.leaderboard.model.acts import Act, Ruling
from bot.features.leaderboard.model.ratings import ALL_TIME, RatedGame
from bot.features.leaderboard.schema import bars, passed_over, rated_games, rulings, titles
from bot.model.people import ERASED
from bot.storage.schema import matches
from bot.storage.sql import Queries

_games = rated_games.c
BARRED = select(bars.c.user_id).where(bars.c.server_id == bindparam("server_id"))
_COUNTS = and_(~_games.voided, _games.x_id.not_in(BARRED), _games.o_id.not_in(BARRED))
# The server stands in both halves so that each can use its index.
_OF_PLAYER = or_(
    *(
        and_(seat == bindparam("user_id"), _games.server_id == bindparam("server_id"))
        for seat in (_games.x_id, _games.o_id)
    )
)


def _seats(server_id: int, user_id: int) -> Iterator[tuple[Select[Any], Column[int], ColumnElement[int]]]:
    """For each side, yield a query for the player's games that count, with their opponent and their score."""
    barred = select(bars.c.user_id).filter_by(server_id=server_id)
    for own, other, scored in (
        (_games.x_id, _games.o_id, _games.half_points),
        (_games.o_id, _games.x_id, literal_column("2") - _games.half_points),
    ):
        theirs = own == user_id, _games.server_id == server_id, ~_games.voided
        yield select(_games.id).where(*theirs, own.not_in(barred), other.not_in(barred)), other, scored


class Ledger(Queries):
    async def add(self, game: RatedGame) -> None:
        await self._connection.execute(insert(rated_games), vars(game))

    async def get(self, server_id: int, match_id: int) -> RatedGame | None:
        game = await self._find(RatedGame, rated_games, match_id=match_id)
        return game if game and game.server_id == server_id else None

    async def has_games(self, server_id: int, month: str) -> bool:
        query = select(_games.id).filter_by(server_id=server_id, month=month).limit(1)
        return await self._value(query) is not None

    async def counted(
        self, server_id: int, season: str, after: int, most: int | None
    ) -> Sequence[Row[int, int, int, int]]:
        """Each next game that counts, as its number in the ledger, X, O and X's half points."""
        query = select(_games.id, _games.x_id, _games.o_id, _games.half_points).filter_by(server_id=server_id)
        query = query if season == ALL_TIME else query.filter_by(month=season)
        query = query.where(_games.id > after, _COUNTS).order_by(_games.id).limit(most)
        return (await self._connection.execute(query, {"server_id": server_id})).all()

    async def records(self, server_id: int, user_id: int) -> list[tuple[int, int, int]]:
        """Of a player's games that count, return each opponent and score, with how many games ended so."""
        found = []
        for games, other, scored in _seats(server_id, user_id):
            query = games.with_only_columns(other, scored, func.count()).group_by(other, _games.half_points)
            found += [(one, two, count) for one, two, count in await self._connection.execute(query)]
        return found

    async def between(
        self, server_id: int, user_id: int, other_id: int, until: int | None
    ) -> tuple[int, int]:
        """Return how many of two players' games count, and the first one's half points in those."""
        count = points = 0
        for games, other, scored in _seats(server_id, user_id):
            query = games.with_only_columns(func.count(), func.sum(scored)).where(other == other_id)
            query = query.where(_games.ended_at <= until) if until else query
            played, won = (await self._connection.execute(query)).one()
            count, points = count + played, points + int(won or 0)
        return count, points

    async def streak(self, server_id: int, user_id: int) -> tuple[int, int]:
        """Return the half points of a player's last game that counts, and how many in a row ended so."""

        async def latest(unless: int | None) -> tuple[int, int]:
            found = [(0, 0)]
            for games, _other, scored in _seats(server_id, user_id):
                query = games.add_columns(scored).order_by(_games.id.desc()).limit(1)
                rows = await self._connection.execute(
                    query if unless is None else query.where(scored != unless)
                )
                found += [(number, half_points) for number, half_points in rows]
            return max(found)

        _number, last = await latest(None)
        broken_at, length = (await latest(last))[0], 0
        for games, _other, _scored in _seats(server_id, user_id):
            length += (
                await self._value(games.with_only_columns(func.count()).where(_games.id > broken_at)) or 0
            )
        return last, length

    async def of_player(self, server_id: int, user_id: int, skip: int, most: int) -> list[RatedGame]:
        """Latest first, whether they count or not."""
        query = select(rated_games).where(_OF_PLAYER).params(server_id=server_id, user_id=user_id)
        return await self._all(RatedGame, query.order_by(_games.id.desc()).offset(skip).limit(most))

    async def count_of_player(self, server_id: int, user_id: int) -> int:
        query = select(func.count()).where(_OF_PLAYER).params(server_id=server_id, user_id=user_id)
        return await self._value(query) or 0

    async def months_of_player(self, server_id: int, user_id: int) -> list[str]:
        query = select(_games.month).where(_OF_PLAYER).distinct().order_by(_games.month)
        return list(await self._connection.scalars(query, {"server_id": server_id, "user_id": user_id}))

    async def voided_among(self, server_id: int, match_ids: Collection[int]) -> set[int]:
        """Those that a moderator voided, and not just the erasure of a barred member."""
        query = select(rulings.c.match_id, rulings.c.act).filter_by(server_id=server_id)
        query = query.join(rated_games, _games.match_id == rulings.c.match_id)
        query = query.where(_games.match_id.in_(match_ids), _games.voided).order_by(rulings.c.id)
        latest = dict((await self._connection.execute(query)).all())
        return {match_id for match_id, act in latest.items() if act is Act.VOID}

    async def of_server(
        self, server_id: int, after: int, most: int, month: str | None = None
    ) -> dict[int, RatedGame]:
        """The next games by their number in the ledger, whether they count or not."""
        query = select(rated_games).filter_by(server_id=server_id).where(_games.id > after)
        query = query.filter_by(month=month) if month else query
        rows = await self._connection.execute(query.order_by(_games.id).limit(most))
        return {row["id"]: self._build(RatedGame, row) for row in rows.mappings()}

    async def set_voided(self, match_id: int, voided: bool) -> None:
        await self._connection.execute(update(rated_games).filter_by(match_id=match_id).values(voided=voided))

    async def barred(self, server_id: int) -> set[int]:
        return set(await self._connection.scalars(BARRED, {"server_id": server_id}))

    async def set_barred(self, server_id: int, user_id: int, barred: bool) -> None:
        key = {"server_id": server_id, "user_id": user_id}
        await self._connection.execute(insert(bars).values(key) if barred else delete(bars).filter_by(**key))

    async def record(self, ruling: Ruling) -> None:
        await self._connection.execute(insert(rulings), vars(ruling))

    async def rulings(self, server_id: int, **key: int) -> list[Ruling]:
        """Oldest first: all of them, or those with this `match_id`."""
        query = select(rulings).filter_by(server_id=server_id, **key)
        return await self._all(Ruling, query.order_by(rulings.c.id))

    async def rulings_on_member(self, server_id: int, user_id: int) -> list[Ruling]:
        """Oldest first, including those on their games."""
        seated = or_(matches.c.x_id == user_id, matches.c.o_id == user_id)
        theirs = or_(rulings.c.user_id == user_id, exists().where(matches.c.id == rulings.c.match_id, seated))
        query = select(rulings).filter_by(server_id=server_id).where(theirs)
        return await self._all(Ruling, query.order_by(rulings.c.id))

    async def reset(self, server_id: int) -> None:
        """Games from before a reset never count again. Bars and rulings stay."""
        await self._connection.execute(delete(rated_games).filter_by(server_id=server_id))

    async def disguise(self, user_id: int) -> list[int]:
        """Give the person a number in each ledger, so that a recount still takes them for one player.

        Return the servers of those ledgers.
        """
        execute, games = self._connection.execute, rated_games.c
        theirs = or_(games.x_id == user_id, games.o_id == user_id)
        barred_in = set(await self._connection.scalars(select(bars.c.server_id).filter_by(user_id=user_id)))
        servers = list(await self._connection.scalars(select(games.server_id).where(theirs).distinct()))
        for server_id in servers:
            alias = -1 - secrets.randbits(62)
            # Their bar does not cover the new number, and the games that it kept out must stay out.
            voided = {games.voided: True} if server_id in barred_in else {}
            for seat in (games.x_id, games.o_id):
                renamed = update(rated_games).filter_by(server_id=server_id).where(seat == user_id)
                await execute(renamed.values({seat: alias, **voided}))
            for table in (passed_over,) if voided else (passed_over, titles):
                monthly = update(table).filter_by(server_id=server_id, user_id=user_id)
                await execute(monthly.where(table.c.month.is_not(None)).values(user_id=alias))
        return servers

    async def erase_from_rulings(self, user_id: int) -> None:
        """Every ruling stays on record. It keeps a member's id only while they are barred."""
        execute = self._connection.execute
        await execute(update(rulings).filter_by(moderator_id=user_id).values(moderator_id=ERASED))
        not_barred = rulings.c.server_id.not_in(select(bars.c.server_id).filter_by(user_id=user_id))
        await execute(update(rulings).filter_by(user_id=user_id).where(not_barred).values(user_id=ERASED))
