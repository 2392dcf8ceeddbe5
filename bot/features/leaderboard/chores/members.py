"""Asking Discord which of a leaderboard's players are still in the server."""

import math
from contextlib import suppress

import discord
from cachetools import TTLCache

from bot.features.leaderboard.model.ratings import ALL_TIME
from bot.features.leaderboard.service import members
from bot.features.leaderboard.service.standings import HALL
from bot.interactions.feature import Core
from bot.jobs import Jobs
from bot.model.clock import MINUTE

AT_ONCE = 100  # the most that Discord answers for, without the members intent
FRESH_FOR = 10 * MINUTE
Table = tuple[int, str]  # a server and a season


class Members:
    def __init__(self, core: Core) -> None:
        self._client, self._context = core.client, core.context
        self._fresh: TTLCache[Table, bool, int] = TTLCache(math.inf, FRESH_FOR, lambda: core.context().now)
        self.jobs: Jobs[Table] = Jobs(self._check_seen)

    def table_seen(self, server_id: int, season: str) -> None:
        """Check the top of a table that someone has opened. They do not wait for it."""
        if (server_id, season) not in self._fresh:
            self._fresh[server_id, season] = True
            self.jobs.request((server_id, season))

    async def _check_seen(self, table: Table) -> None:
        server_id, season = table
        if (guild := self._client.get_guild(server_id)) and not guild.unavailable:
            await self.check_top(guild, season)

    async def check_top(self, guild: discord.Guild, season: str) -> None:
        """If Discord does not answer, the last known membership stands."""
        if season == HALL:
            user_ids = (await members.in_hall(self._context(), guild.id))[:AT_ONCE]
        else:
            user_ids = await members.listed(self._context(), guild.id, season, AT_ONCE)
        with suppress(TimeoutError):
            await self._check(guild, user_ids)

    async def check_all(self, guild: discord.Guild) -> None:
        rated = await members.listed(self._context(), guild.id, ALL_TIME)
        await self._check(guild, list({*rated, *await members.in_hall(self._context(), guild.id)}))

    async def _check(self, guild: discord.Guild, user_ids: list[int]) -> None:
        for first in range(0, len(user_ids), AT_ONCE):
            asked = user_ids[first : first + AT_ONCE]
            found = await guild.query_members(user_ids=asked, limit=AT_ONCE, cache=False)
            await members.note(self._context(), guild.id, asked, [member.id for member in found])
