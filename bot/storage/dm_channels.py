"""The queries about people's DMs with the bot."""

from sqlalchemy import select

from bot.storage.schema import dm_channels
from bot.storage.sql import Queries


class DmChannels(Queries):
    async def get(self, user_id: int) -> int | None:
        return await self._value(select(dm_channels.c.channel_id).filter_by(user_id=user_id))

    async def set(self, user_id: int, channel_id: int) -> None:
        await self._put(dm_channels, {"user_id": user_id, "channel_id": channel_id})
