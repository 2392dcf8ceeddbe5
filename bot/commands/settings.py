"""`/settings` for a server and `/preferences` for a player."""

from typing import Any

from discord import app_commands

from bot.interactions.feature import Feature, command, handles
from bot.interactions.reply import Reply
from bot.model.people import Notices
from bot.service.people import preferences, settings
from bot.ui import actions
from bot.ui.settings import FOLLOW_DISCORD, preferences_panel, settings_panel


class Settings(Feature):
    @command("Change this server's channels, threads, rules, clock, language and leaderboard.")
    @app_commands.default_permissions(manage_guild=True)
    @app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
    @app_commands.allowed_installs(guilds=True, users=False)
    async def settings(self, reply: Reply) -> None:
        await self._show(reply)

    @handles(actions.OPEN_SETTINGS)
    async def _show(self, reply: Reply) -> None:
        guild, allowed = reply.interaction.guild, reply.interaction.app_permissions
        existing = [channel.id for channel in guild.channels] if guild else []
        server = await settings.get(reply.request, existing)
        await reply.show(settings_panel(reply.speaker, server, may_thread=allowed.create_public_threads))

    async def _change(self, reply: Reply, **changes: Any) -> None:
        await settings.change(reply.request, **changes)
        await self._show(reply)

    @handles(actions.SET_CHANNELS)
    async def set_channels(self, reply: Reply, channel_ids: str) -> None:
        await self._change(reply, channels=list(map(int, channel_ids.split())))

    @handles(actions.SET_THREADS)
    async def set_threads(self, reply: Reply, wanted: bool) -> None:
        await self._change(reply, threads=wanted)

    @handles(actions.SET_GOAL)
    async def set_goal(self, reply: Reply, goal: str) -> None:
        await settings.change_rules(reply.request, goal=goal)
        await self._show(reply)

    @handles(actions.SET_TWISTS)
    async def set_twists(self, reply: Reply, twists: str) -> None:
        won, tied = twists.split("/")
        await settings.change_rules(reply.request, won=won, tied=tied)
        await self._show(reply)

    @handles(actions.SET_CLOCK)
    async def set_clock(self, reply: Reply, clock: str) -> None:
        await self._change(reply, clock=clock)

    @handles(actions.SET_LANGUAGE)
    async def set_language(self, reply: Reply, language: str) -> None:
        await self._change(reply, language=None if language == FOLLOW_DISCORD else language)

    @command("Choose your turn notices and the look of your board.")
    async def preferences(self, reply: Reply) -> None:
        await reply.private(preferences_panel(reply.speaker, await preferences.get(reply.request)))

    @handles(actions.SET_NOTICES)
    async def set_notices(self, reply: Reply, notices: Notices) -> None:
        await reply.draw(preferences_panel, await preferences.change(reply.request, notices=notices))

    @handles(actions.SET_THEME)
    async def set_theme(self, reply: Reply, theme: str) -> None:
        await reply.draw(preferences_panel, await preferences.change(reply.request, theme=theme))
