"""Finding and removing all that is stored about a person or a server."""

from typing import Any

from sqlalchemy import and_, delete, func, or_, select, update

from bot.model.leaderboard import Rivalry
from bot.model.people import ERASED
from bot.storage.sql import Queries
from bot.storage.tables import matches, metadata, results, rivalries

# Going by column names covers a new table without a change here.
_PERSONAL = [table for table in metadata.sorted_tables if "user_id" in table.c]
_PER_SERVER = [table for table in metadata.sorted_tables if "server_id" in table.c]


class Erasure(Queries):
    async def rows_about(self, user_id: int) -> dict[str, list[dict[str, Any]]]:
        found = {}
        for table in _PERSONAL:
            rows = await self._connection.execute(select(table).filter_by(user_id=user_id))
            found[table.name] = [dict(row) for row in rows.mappings()]
        return found

    async def person(self, user_id: int) -> None:
        """Remove the person. A game with someone else stays, with `ERASED` in their seat."""
        execute, columns = self._connection.execute, matches.c
        for table in _PERSONAL:
            await execute(delete(table).filter_by(user_id=user_id))
        for rivalry in await self._all(Rivalry, select(rivalries).filter_by(opponent_id=user_id)):
            # What was won from them is kept without their id, or erasing would reset the limit on farming.
            key = {"server_id": rivalry.server_id, "season": rivalry.season, "user_id": rivalry.user_id}
            kept = await self._find_or_new(Rivalry, rivalries, **key, opponent_id=ERASED)
            kept.games, kept.gained = kept.games + rivalry.games, kept.gained + max(0.0, rivalry.gained)
            await self._put(rivalries, vars(kept))
        await execute(delete(rivalries).filter_by(opponent_id=user_id))
        await execute(update(results).filter_by(opponent_id=user_id).values(opponent_id=ERASED))
        theirs = or_(columns.x_id == user_id, columns.o_id == user_id)
        alone = (func.coalesce(seat, ERASED).in_([ERASED, user_id]) for seat in (columns.x_id, columns.o_id))
        await execute(delete(matches).where(theirs, and_(*alone)))
        for column in (columns.challenger_id, columns.x_id, columns.o_id):
            await execute(update(matches).where(theirs, column == user_id).values({column: ERASED}))

    async def server(self, server_id: int) -> None:
        for table in _PER_SERVER:
            await self._connection.execute(delete(table).filter_by(server_id=server_id))
