"""Finding and removing all that is stored about a person or a server."""

import secrets
from typing import Any

from sqlalchemy import Select, case, delete, func, or_, select, update

from bot.model.chores import Task
from bot.model.match_state import Status
from bot.model.people import ERASED
from bot.storage.sql import Queries, insert_for
from bot.storage.tables import (
    bars,
    chores,
    erasures,
    involvements,
    matches,
    metadata,
    passed_over,
    rated_games,
    results,
    rulings,
    titles,
)

ROWS_AT_ONCE = 250  # which keep a move waiting for a few hundredths of a second

# Going by column names covers a new table without a change here.
_PERSONAL = [table for table in metadata.sorted_tables if "user_id" in table.c]
_PER_SERVER = [table for table in metadata.sorted_tables if "server_id" in table.c]
# Erasing lifts no sanction, and loses no moderator's record. A tournament keeps its own list of names.
_KEPT = (bars, rulings, involvements)


class Erasure(Queries):
    async def rows_about(self, user_id: int) -> dict[str, list[dict[str, Any]]]:
        queries = {
            table.name: select(table).filter_by(user_id=user_id)
            for table in _PERSONAL
            if table not in (involvements, erasures)
        }
        queries["rulings_made"] = select(rulings).filter_by(moderator_id=user_id)
        found: dict[str, list[dict[str, Any]]] = {name: [] for name in queries}
        for name, query in queries.items():
            async with self._connection.stream(query) as result:  # so that moves get their turn
                async for rows in result.mappings().partitions(ROWS_AT_ONCE):
                    found[name] += map(dict, rows)
        return found

    async def begin(self, user_id: int) -> None:
        statement = insert_for(self._connection.dialect.name, erasures).on_conflict_do_nothing()
        await self._connection.execute(statement, {"user_id": user_id})

    async def unfinished(self) -> list[int]:
        return list(await self._connection.scalars(select(erasures.c.user_id)))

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
        await self._connection.execute(update(matches).where(*theirs).values(without))

    async def _some(self, ids: Select[Any]) -> list[int]:
        return list(await self._connection.scalars(ids.limit(ROWS_AT_ONCE)))

    async def person(self, user_id: int) -> None:
        """Remove all that is left of the person, whose games must be over.

        Their bars, and other people's blocks of them, stay, or erasing would be a way round both.
        """
        execute = self._connection.execute
        while await self.some_games(user_id):
            pass
        await self._disguise_in_ledgers(user_id)
        for table in _PERSONAL:
            if table not in _KEPT:
                await execute(delete(table).filter_by(user_id=user_id))
        await execute(update(rulings).filter_by(moderator_id=user_id).values(moderator_id=ERASED))
        no_longer_barred = rulings.c.server_id.not_in(select(bars.c.server_id).filter_by(user_id=user_id))
        await execute(
            update(rulings).filter_by(user_id=user_id).where(no_longer_barred).values(user_id=ERASED)
        )

    async def leave_tournament(self, user_id: int, tournament_id: int) -> None:
        """This is for a tournament that is damaged, and so cannot be saved."""
        await self._connection.execute(
            delete(involvements).filter_by(user_id=user_id, tournament_id=tournament_id)
        )

    async def _disguise_in_ledgers(self, user_id: int) -> None:
        """Give the person a number in each ledger, so that a recount still takes them for one player."""
        execute, games = self._connection.execute, rated_games.c
        theirs = or_(games.x_id == user_id, games.o_id == user_id)
        barred_in = set(await self._connection.scalars(select(bars.c.server_id).filter_by(user_id=user_id)))
        for server_id in await self._connection.scalars(select(games.server_id).where(theirs).distinct()):
            alias = -1 - secrets.randbits(62)
            # Their bar does not cover the new number, and the games that it kept out must stay out.
            voided = {games.voided: True} if server_id in barred_in else {}
            for seat in (games.x_id, games.o_id):
                renamed = update(rated_games).filter_by(server_id=server_id).where(seat == user_id)
                await execute(renamed.values({seat: alias, **voided}))
            for table in (passed_over,) if voided else (passed_over, titles):
                monthly = update(table).filter_by(server_id=server_id, user_id=user_id)
                await execute(monthly.where(table.c.month.is_not(None)).values(user_id=alias))
            # A recount under way would write their rating back. A new token makes it start again.
            recounts = update(chores).filter_by(server_id=server_id, task=Task.RECOUNT)
            await execute(recounts.values(token=chores.c.token + "+"))

    async def server(self, server_id: int) -> None:
        for table in _PER_SERVER:
            await self._connection.execute(delete(table).filter_by(server_id=server_id))
