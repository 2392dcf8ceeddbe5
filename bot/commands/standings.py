"""`/leaderboard` and `/stats`."""

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.errors import PlayerError
from bot.i18n import N_, speaker
from bot.model.records import ALL_TIME
from bot.runtime.clicks import click
from bot.runtime.reply import Interaction, Reply, answering
from bot.service import choices, standings
from bot.ui.standings import leaderboard_panel, stats_panel

_SEASONS = [
    Choice(name=N_("All time"), value=ALL_TIME),
    Choice(name=N_("This month"), value=standings.THIS_MONTH),
    Choice(name=N_("Hall of AI wins"), value=standings.HALL),
]


@app_commands.command(description="See this server's best players.")
@app_commands.describe(season="Which table to open. Its menu has the past months.")
@app_commands.choices(season=_SEASONS)
async def leaderboard(interaction: Interaction, season: str = ALL_TIME) -> None:
    async with answering(interaction) as reply:
        if reply.request.place.server_id is None:
            raise PlayerError(
                "Leaderboards belong to servers that have added the bot. `/stats` works here too."
            )
        table = await standings.leaderboard(reply.request, season, 1)
        await reply.share(leaderboard_panel, table, reply.request.user_id)


@click("season")
async def change_season(reply: Reply, asker_id: int, season: str) -> None:
    await turn_page(reply, asker_id, season, 1)


@click("page")
async def turn_page(reply: Reply, asker_id: int, season: str, page: int) -> None:
    request, message = reply.request, reply.interaction.message
    table = await standings.leaderboard(request, season, page)
    if request.user_id == asker_id and message and not message.flags.ephemeral:
        language = await choices.public_language(request) or request.place.language
        await reply.update(leaderboard_panel(speaker(language), table, asker_id))
    else:
        await reply.show(leaderboard_panel(reply.speaker, table, request.user_id))


@app_commands.command(description="See a player's rating, record and results against the AI.")
@app_commands.describe(player="Whose figures to show. Yours, if you leave it out.")
async def stats(interaction: Interaction, player: discord.User | None = None) -> None:
    async with answering(interaction) as reply:
        if player and player.bot:
            raise PlayerError("Bots have no figures. Leave `player` out to see how you do against the AI.")
        reply.costly()
        figures = await standings.stats(reply.request, (player or interaction.user).id)
        await reply.share(stats_panel, figures, reply.request.user_id)
