"""Finding and removing all that is stored about a person."""

from typing import Any

from sqlalchemy import Select, case, delete, func, or_, select, update

from bot.model.match_state import Status
from bot.model.people import ERASED
from bot.storage.schema import OUTLIVES_ERASURE, involvements, matches, results, tables_with
from bot.storage.sql import Queries

ROWS_AT_ONCE = 250  # which keep a move waiting for a few hundredths of a second


class Erasure(Queries):
    async def rows_about(self, user_id: int) -> dict[str, list[dict[str, Any]]]:
        personal = (table for table in tables_with("user_id") if table is not involvements)
        queries = {table.name: select(table).filter_by(user_id=user_id) for table in personal}
        for table in tables_with("moderator_id"):
            queries[f"{table.name}_made"] = select(table).filter_by(moderator_id=user_id)
        found: dict[str, list[dict[str, Any]]] = {name: [] for name in queries}
        for name, query in queries.items():
            async with self._connection.stream(query) as result:  # so that moves get their turn
                async for rows in result.mappings().partitions(ROWS_AT_ONCE):
                    found[name] += map(dict, rows)
        return found

    async def some_games(self, user_id: int) -> bool:
        """Take the person out of some of the games that are over, and return whether there may be more."""
        execute, columns = self._connection.execute, matches.c
        is_over = columns.status.not_in([Status.INVITED, Status.RUNNING])
        for seat in (columns.x_id, columns.o_id):
            if ids := await self._some(select(columns.id).where(seat == user_id, is_over)):
                await self.from_games(user_id, ids)
                return True
        if ids := await self._some(select(results.c.id).filter_by(user_id=user_id)):
            await execute(delete(results).where(results.c.id.in_(ids)))
        elif ids := await self._some(select(results.c.id).filter_by(opponent_id=user_id)):
            await execute(update(results).where(results.c.id.in_(ids)).values(opponent_id=ERASED))
        return bool(ids)

    async def from_games(self, user_id: int, ids: list[int]) -> None:
        """A game with someone else stays, with `ERASED` in the person's seat. Any other is deleted."""
        columns = matches.c
        # The sums keep SQLite from the seats' indexes, which would read all of the person's games each time.
        theirs = columns.id.in_(ids), or_(columns.x_id + 0 == user_id, columns.o_id + 0 == user_id)
        alone = (func.coalesce(seat, ERASED).in_([ERASED, user_id]) for seat in (columns.x_id, columns.o_id))
        await self._connection.execute(delete(matches).where(*theirs, *alone))
        named = columns.challenger_id, columns.x_id, columns.o_id
        without = {each: case((each == user_id, ERASED), else_=each) for each in named}
        for seat, name in ((columns.x_id, columns.x_name), (columns.o_id, columns.o_name)):
            without[name] = case((seat == user_id, None), else_=name)
        await self._connection.execute(update(matches).where(*theirs).values(without))

    async def _some(self, ids: Select[Any]) -> list[int]:
        return list(await self._connection.scalars(ids.limit(ROWS_AT_ONCE)))

    async def person(self, user_id: int) -> None:
        """Remove all that is left of the person, whose games must be over."""
        while await self.some_games(user_id):
            pass
        for table in tables_with("user_id"):
            if table.info != OUTLIVES_ERASURE:
                await self._connection.execute(delete(table).filter_by(user_id=user_id))

    async def leave_tournament(self, user_id: int, tournament_id: int) -> None:
        """This is for a tournament that is damaged, and so cannot be saved."""
        await self._connection.execute(
            delete(involvements).filter_by(user_id=user_id, tournament_id=tournament_id)
        )
