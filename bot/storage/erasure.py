"""Finding and removing all that is stored about a person or a server."""

import secrets
from typing import Any

from sqlalchemy import and_, delete, func, or_, select, update

from bot.model.chores import Task
from bot.model.people import ERASED
from bot.storage.sql import Queries
from bot.storage.tables import bars, chores, matches, metadata, rated_games, results, rulings

# Going by column names covers a new table without a change here.
_PERSONAL = [table for table in metadata.sorted_tables if "user_id" in table.c]
_PER_SERVER = [table for table in metadata.sorted_tables if "server_id" in table.c]


class Erasure(Queries):
    async def rows_about(self, user_id: int) -> dict[str, list[dict[str, Any]]]:
        queries = {table.name: select(table).filter_by(user_id=user_id) for table in _PERSONAL}
        queries["rulings_made"] = select(rulings).filter_by(moderator_id=user_id)
        return {
            name: [dict(row) for row in (await self._connection.execute(query)).mappings()]
            for name, query in queries.items()
        }

    async def person(self, user_id: int) -> None:
        """Remove the person. A game with someone else stays, with `ERASED` in their seat.

        Their bars, and other people's blocks of them, stay too, or erasing would be a way round both.
        """
        execute, columns = self._connection.execute, matches.c
        await self._disguise_in_ledgers(user_id)
        for table in _PERSONAL:
            if table is not bars:
                await execute(delete(table).filter_by(user_id=user_id))
        await execute(update(rulings).filter_by(moderator_id=user_id).values(moderator_id=ERASED))
        await execute(update(results).filter_by(opponent_id=user_id).values(opponent_id=ERASED))
        theirs = or_(columns.x_id == user_id, columns.o_id == user_id)
        alone = (func.coalesce(seat, ERASED).in_([ERASED, user_id]) for seat in (columns.x_id, columns.o_id))
        await execute(delete(matches).where(theirs, and_(*alone)))
        for column in (columns.challenger_id, columns.x_id, columns.o_id):
            await execute(update(matches).where(theirs, column == user_id).values({column: ERASED}))

    async def _disguise_in_ledgers(self, user_id: int) -> None:
        """Give the person a number in each ledger, so that a recount still takes them for one player."""
        execute, games = self._connection.execute, rated_games.c
        theirs = or_(games.x_id == user_id, games.o_id == user_id)
        # Their bar does not cover the new number, and the games that it kept out must stay out.
        barred_in = select(bars.c.server_id).filter_by(user_id=user_id)
        await execute(update(rated_games).where(theirs, games.server_id.in_(barred_in)).values(voided=True))
        for server_id in await self._connection.scalars(select(games.server_id).where(theirs).distinct()):
            alias = -1 - secrets.randbits(62)
            for seat in (games.x_id, games.o_id):
                renamed = update(rated_games).filter_by(server_id=server_id).where(seat == user_id)
                await execute(renamed.values({seat: alias}))
            # A recount under way would write their rating back. A new token makes it start again.
            recounts = update(chores).filter_by(server_id=server_id, task=Task.RECOUNT)
            await execute(recounts.values(token=chores.c.token + "+"))

    async def server(self, server_id: int) -> None:
        for table in _PER_SERVER:
            await self._connection.execute(delete(table).filter_by(server_id=server_id))
