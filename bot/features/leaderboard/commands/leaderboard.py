"""`/leaderboard` and `/stats`."""

from dataclasses import dataclass

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.features.leaderboard import buttons
from bot.features.leaderboard.chores.members import Members
from bot.features.leaderboard.model.ratings import ALL_TIME
from bot.features.leaderboard.screens.leaderboard import leaderboard_panel
from bot.features.leaderboard.screens.stats import stats_panel
from bot.features.leaderboard.service import standings
from bot.features.leaderboard.service.stats import Stats, stats_of
from bot.i18n import N_
from bot.interactions.feature import Feature, command, handles, user_command
from bot.interactions.reply import Reply
from bot.interactions.request import named_user

_SEASONS = [
    Choice(name=N_("All time"), value=ALL_TIME),
    Choice(name=N_("This month"), value=standings.THIS_MONTH),
    Choice(name=N_("Hall of fame"), value=standings.HALL),
]


@dataclass
class Leaderboard(Feature):
    members: Members

    async def close(self) -> None:
        await self.members.jobs.close(timeout=0)

    @command("See this server's best players.")
    @app_commands.describe(season="Which table to open. Its menu has the past months.")
    @app_commands.choices(season=_SEASONS)
    async def leaderboard(self, reply: Reply, season: str = ALL_TIME) -> None:
        table = await standings.leaderboard(reply.request, season, 1)
        await reply.publish(leaderboard_panel, table, reply.request.actor)
        self.members.table_seen(table.server_id, table.season)

    @handles(buttons.LEADERBOARD_SEASON)
    async def change_season(self, reply: Reply, asker_id: int, season: str) -> None:
        await self.turn_page(reply, asker_id, season, 1)

    @handles(buttons.LEADERBOARD_PAGE)
    async def turn_page(self, reply: Reply, asker_id: int, season: str, page: int) -> None:
        table = await standings.leaderboard(reply.request, season, page)
        await reply.republish(asker_id, leaderboard_panel, table, reply.request.actor)
        self.members.table_seen(table.server_id, table.season)

    @command("See a player's rating, record and results against the AI.")
    @app_commands.describe(player="Whose stats to show. Yours, if you leave it out.")
    async def stats(self, reply: Reply, player: discord.User | None = None) -> None:
        await reply.publish(stats_panel, await self._figures(reply, player), reply.request)

    @user_command("Stats")
    async def member_stats(self, reply: Reply, player: discord.User) -> None:
        await reply.draw(stats_panel, await self._figures(reply, player), reply.request)

    @handles(buttons.OWN_STATS)
    async def own_stats(self, reply: Reply) -> None:
        await reply.draw(stats_panel, await self._figures(reply, None), reply.request)

    async def _figures(self, reply: Reply, player: discord.User | None) -> Stats:
        reply.count_as_costly()
        return await stats_of(reply.request, named_user(reply.interaction, player))
