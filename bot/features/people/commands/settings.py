"""`/settings`."""

from typing import Any

from discord import app_commands

from bot.errors import PlayerError
from bot.features.people import buttons
from bot.features.people.screens import FOLLOW_DISCORD, settings_panel, time_zone_form
from bot.features.people.service import settings
from bot.features.puzzles import SET_PUZZLE_CHANNEL, post_of, set_post_channel
from bot.interactions.feature import Feature, command, handles
from bot.interactions.reply import Reply
from bot.interactions.typed import folded
from bot.interactions.zones import zone_of_place
from bot.model.text import plain
from bot.ui import actions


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
        await reply.show(
            settings_panel(
                reply.speaker,
                server,
                await post_of(reply.request, server.server_id),
                existing,
                may_thread=allowed.create_public_threads,
            )
        )

    async def _change(self, reply: Reply, **changes: Any) -> None:
        await settings.change(reply.request, **changes)
        await self._show(reply)

    @handles(buttons.SET_CHANNELS)
    async def set_channels(self, reply: Reply, channel_ids: str) -> None:
        await self._change(reply, channels=list(map(int, channel_ids.split())))

    @handles(buttons.ALLOW_ANY_CHANNEL)
    async def allow_any_channel(self, reply: Reply) -> None:
        await self._change(reply, channels=[])

    @handles(buttons.SET_THREADS)
    async def set_threads(self, reply: Reply, wanted: bool) -> None:
        await self._change(reply, threads=wanted)

    @handles(buttons.SET_GOAL)
    async def set_goal(self, reply: Reply, goal: str) -> None:
        await settings.change_rules(reply.request, goal=goal)
        await self._show(reply)

    @handles(buttons.SET_TWISTS)
    async def set_twists(self, reply: Reply, twists: str) -> None:
        won, tied = twists.split("/")
        await settings.change_rules(reply.request, won=won, tied=tied)
        await self._show(reply)

    @handles(buttons.SET_CLOCK)
    async def set_clock(self, reply: Reply, clock: str) -> None:
        await self._change(reply, clock=clock)

    @handles(buttons.SET_LANGUAGE)
    async def set_language(self, reply: Reply, language: str) -> None:
        await self._change(reply, language=None if language == FOLLOW_DISCORD else language)

    @handles(buttons.ASK_FOR_TIME_ZONE)
    async def ask_for_time_zone(self, reply: Reply) -> None:
        await reply.ask(time_zone_form(reply.speaker, await settings.get(reply.request)))

    @handles(buttons.SET_TIME_ZONE)
    async def set_time_zone(self, reply: Reply, typed: str) -> None:
        zone = zone_of_place(reply.speaker, folded(typed))
        if typed.strip() and zone is None:
            # Translators: Keep the examples as they are.
            raise PlayerError(
                "I do not know the time zone “{text}”. Try one such as `Europe/Berlin` or `New York`.",
                text=plain(typed[:40]),
            )
        await self._change(reply, time_zone=zone and str(zone))

    @handles(SET_PUZZLE_CHANNEL)
    async def set_puzzle_channel(self, reply: Reply, channel_id: str) -> None:
        await set_post_channel(reply.request, int(channel_id) if channel_id else None)
        await self._show(reply)
