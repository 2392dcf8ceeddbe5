"""The queries about the votes in a channel's game."""

from dataclasses import dataclass

from sqlalchemy import delete, func, select, update

from bot.model.poll import Tally
from bot.storage.schema import voters
from bot.storage.sql import Queries
from uttt import parse_move


@dataclass(kw_only=True)
class Voter:
    match_id: int
    user_id: int
    server_id: int = 0
    started: bool = False
    voted: bool = False  # in any turn
    move: str | None = None
    number: int | None = None


class Voters(Queries):
    async def get(self, match_id: int, user_id: int) -> Voter:
        return await self._find_or_new(Voter, voters, match_id=match_id, user_id=user_id)

    async def save(self, voter: Voter) -> None:
        await self._put(voters, vars(voter))

    async def tally(self, match_id: int) -> Tally:
        """Of moves with as many votes, the one with the earliest vote that still stands comes first."""
        columns = voters.c
        query = select(columns.move, func.count()).where(columns.match_id == match_id, columns.move > "")
        query = query.group_by(columns.move).order_by(func.count().desc(), func.min(columns.number))
        return tuple((parse_move(move), count) for move, count in await self._connection.execute(query))

    async def forget_votes(self, match_id: int) -> None:
        query = update(voters).where(voters.c.match_id == match_id, voters.c.move > "")
        await self._connection.execute(query.values(move=None, number=None))

    async def forget_all(self, match_id: int) -> None:
        await self._connection.execute(delete(voters).filter_by(match_id=match_id))

    async def withdraw(self, user_id: int) -> list[int]:
        """Take back someone's votes, and return the ids of the games in which they had one."""
        query = delete(voters).where(voters.c.user_id == user_id, voters.c.move > "")
        return list(await self._connection.scalars(query.returning(voters.c.match_id)))
