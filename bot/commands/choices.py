"""`/settings` for a server and `/preferences` for a player."""

from dataclasses import replace
from typing import Any

from discord import app_commands

from bot.model.people import Notices, Server
from bot.runtime.clicks import click
from bot.runtime.reply import Interaction, Reply, answering
from bot.service import choices
from bot.ui import prompts
from bot.ui.choices import FOLLOW_DISCORD, preferences_panel, settings_panel
from uttt import Rules


@app_commands.command(description="Change this server's channels, threads, rules, clock and language.")
@app_commands.default_permissions(manage_guild=True)
@app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
@app_commands.allowed_installs(guilds=True, users=False)
async def settings(interaction: Interaction) -> None:
    async with answering(interaction) as reply:
        await _show(reply, await choices.server(reply.request))


async def _show(reply: Reply, server: Server) -> None:
    guild, allowed = reply.interaction.guild, reply.interaction.app_permissions
    channels = [channel_id for channel_id in server.channels if guild and guild.get_channel(channel_id)]
    if channels != server.channels:  # one was deleted while the bot was down
        server = await choices.change_server(reply.request, channels=channels)
    await reply.show(settings_panel(reply.speaker, server, may_thread=allowed.create_public_threads))


async def _change(reply: Reply, **changes: Any) -> None:
    await _show(reply, await choices.change_server(reply.request, **changes))


async def _change_rules(reply: Reply, **options: str) -> None:
    rules = Rules.parse((await choices.server(reply.request)).rules)
    await _change(reply, rules=str(replace(rules, **options)))


@click("channels")
async def set_channels(reply: Reply, channel_ids: str) -> None:
    await _change(reply, channels=list(map(int, channel_ids.split())))


@click("threads")
async def set_threads(reply: Reply, wanted: int) -> None:
    await _change(reply, threads=bool(wanted))


@click("goal")
async def set_goal(reply: Reply, goal: str) -> None:
    await _change_rules(reply, goal=goal)


@click("twists")
async def set_twists(reply: Reply, twists: str) -> None:
    won, tied = twists.split("/")
    await _change_rules(reply, won=won, tied=tied)


@click("clock")
async def set_clock(reply: Reply, clock: str) -> None:
    await _change(reply, clock=clock)


@click("language")
async def set_language(reply: Reply, language: str) -> None:
    await _change(reply, language=None if language == FOLLOW_DISCORD else language)


@click("reset")
async def ask_to_reset(reply: Reply) -> None:
    await choices.server(reply.request)
    _ = reply.speaker
    question = _(
        "Reset this server's leaderboard? "
        "All ratings, past months and the hall of AI wins are erased for good. "
        "Games, and each player's wins and losses, are kept."
    )
    await reply.show(prompts.confirmation(_, question, _("Reset"), "wipe"))


@click("wipe")
async def reset(reply: Reply) -> None:
    await choices.reset_leaderboard(reply.request)
    _ = reply.speaker
    await reply.show(_("The leaderboard is reset."))


@app_commands.command(description="Choose your turn notices and the look of your board.")
async def preferences(interaction: Interaction) -> None:
    async with answering(interaction) as reply:
        await reply.private(preferences_panel(reply.speaker, await choices.player(reply.request)))


@click("notices")
async def set_notices(reply: Reply, notices: Notices) -> None:
    await reply.show(
        preferences_panel(reply.speaker, await choices.change_player(reply.request, notices=notices))
    )


@click("theme")
async def set_theme(reply: Reply, theme: str) -> None:
    await reply.show(
        preferences_panel(reply.speaker, await choices.change_player(reply.request, theme=theme))
    )
