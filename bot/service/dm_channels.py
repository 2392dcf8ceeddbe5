"""The id of each person's DM with the bot."""

from bot.service.context import Context
from bot.storage.dm_channels import DmChannels


async def of(context: Context, user_id: int) -> int | None:
    async with context.db.read() as tx:
        return await DmChannels(tx).get(user_id)


async def remember(context: Context, user_id: int, channel_id: int) -> None:
    async with context.db.write(user_id) as tx:
        await DmChannels(tx).set(user_id, channel_id)
