"""Blocked challenges, daily reminders and the daily post."""

from collections.abc import Collection

from sqlalchemy import delete, insert, select

from bot.model.people import EVERYONE
from bot.model.puzzles import Reminder
from bot.model.people import Server
from bot.model.shards import ShardSet
from bot.storage.sql import Queries, within
from bot.storage.tables import blocks, reminders, servers




class Daily(Queries):
    async def reminder(self, user_id: int) -> Reminder | None:
        return await self._find(Reminder, reminders, user_id=user_id)

    async def save(self, reminder: Reminder) -> None:
        await self._put(reminders, vars(reminder))

    async def remove(self, user_id: int) -> None:
        await self._connection.execute(delete(reminders).filter_by(user_id=user_id))

    async def next_reminder(self) -> Reminder | None:
        return next(
            iter(await self._all(Reminder, select(reminders).order_by(reminders.c.due_at).limit(1))), None
        )

    async def next_post(self, shards: ShardSet) -> Server | None:
        posting = servers.c.puzzle_at > 0, within(shards, servers.c.server_id)
        query = select(servers).where(*posting).order_by(servers.c.puzzle_at).limit(1)
        return next(iter(await self._all(Server, query)), None)
