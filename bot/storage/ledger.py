"""Each server's rated games in the order in which they ended, and what moderators have ruled on them."""

from collections.abc import Sequence

from sqlalchemy import Row, and_, bindparam, delete, insert, or_, select, update

from bot.model.leaderboard import ALL_TIME, RatedGame
from bot.model.moderation import Ruling
from bot.storage.sql import Queries
from bot.storage.tables import bars, matches, rated_games, rulings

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
_SCORES = select(_games.id, _games.x_id, _games.o_id, _games.half_points).where(_OF_PLAYER, _COUNTS)
_MONTHS_MET = select(_games.month).where(
    _OF_PLAYER,
    ~_games.voided,
    or_(_games.x_id == bindparam("other_id"), _games.o_id == bindparam("other_id")),
)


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

    async def scores(self, server_id: int, user_id: int) -> list[tuple[int, int]]:
        """A player's games that count, oldest first: each one's opponent and half points."""
        rows = await self._connection.execute(_SCORES, {"server_id": server_id, "user_id": user_id})
        return [
            (o_id, scored) if x_id == user_id else (x_id, 2 - scored)
            for _, x_id, o_id, scored in sorted(rows)
        ]

    async def months_met(self, server_id: int, user_id: int, other_id: int) -> set[str]:
        values = {"server_id": server_id, "user_id": user_id, "other_id": other_id}
        return set(await self._connection.scalars(_MONTHS_MET, values))

    async def of_player(self, server_id: int, user_id: int) -> list[RatedGame]:
        """Latest first, whether they count or not."""
        query = select(rated_games).where(_OF_PLAYER).params(server_id=server_id, user_id=user_id)
        return await self._all(RatedGame, query.order_by(_games.id.desc()))

    async def of_server(self, server_id: int, after: int, most: int) -> dict[int, RatedGame]:
        """The next games by their number in the ledger, whether they count or not."""
        query = select(rated_games).filter_by(server_id=server_id).where(_games.id > after)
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
        games = select(matches.c.id).where(or_(matches.c.x_id == user_id, matches.c.o_id == user_id))
        theirs = or_(rulings.c.user_id == user_id, rulings.c.match_id.in_(games))
        query = select(rulings).filter_by(server_id=server_id).where(theirs)
        return await self._all(Ruling, query.order_by(rulings.c.id))

    async def reset(self, server_id: int) -> None:
        """Games from before a reset never count again. Bars and rulings stay."""
        await self._connection.execute(delete(rated_games).filter_by(server_id=server_id))
