"""The leaderboard's chores: a month's end, its podium and role, recounts, and who has left."""

from dataclasses import dataclass

import discord

from bot.delivery.failures import is_worth_retrying
from bot.features.leaderboard.chores.members import Members
from bot.features.leaderboard.chores.roles import move_role
from bot.features.leaderboard.model.ratings import Task
from bot.features.leaderboard.screens.champions import podium_panel
from bot.features.leaderboard.service import champions, members, recount
from bot.interactions.feature import Core
from bot.model.chores import Chore
from bot.model.clock import DAY, HOUR

DURING_AN_OUTAGE = HOUR
RETRY_ROLE_AFTER = DAY


@dataclass
class LeaderboardChores:
    core: Core
    members: Members

    async def do(self, chore: Chore) -> int | None:
        context, guild = self.core.context(), self.core.client.get_guild(chore.server_id)
        if chore.kind == Task.RECOUNT:
            await recount.run(context, chore.server_id, chore.subject)
        elif guild is None or guild.unavailable:
            return context.now + (DURING_AN_OUTAGE if guild else DAY)
        elif chore.kind == Task.CHECK_MEMBERS:
            await self.members.check_all(guild)
            return context.now + members.CHECK_EVERY
        elif chore.kind == Task.CLOSE_MONTH:
            await recount.run(context, guild.id, chore.subject)  # so that the right people are asked about
            await self.members.check_top(guild, chore.subject)
            await champions.close_month(context, chore)
        elif chore.kind == Task.MOVE_ROLE:
            return context.now + RETRY_ROLE_AFTER if await move_role(self.core, guild) else None
        else:
            await self._announce(chore)
        return None

    async def _announce(self, chore: Chore) -> None:
        context, server_id, refused = self.core.context(), chore.server_id, False
        podium = await champions.podium(context, server_id, chore.subject)
        _ = await self.core.speaker_of(server_id)
        if _ and podium.channel_id and podium.rows:
            nonce = f"{server_id:x} {podium.month}"
            try:
                await self.core.sender.post(podium.channel_id, podium_panel(_, podium), nonce=nonce)
            except discord.HTTPException as error:
                if is_worth_retrying(error, chore.retries):
                    raise
                refused = True
        await champions.announced(context, chore, refused=refused)
