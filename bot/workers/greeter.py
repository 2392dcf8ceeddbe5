"""Answering a DM with the home card, and greeting a server that has added the bot."""

import logging
import math
from collections.abc import Callable, Mapping
from datetime import timedelta

import discord
from cachetools import TTLCache

from bot.delivery.failures import DISCORD_ERRORS, bounded
from bot.i18n import language_for, speaker
from bot.model.clock import MINUTE
from bot.service.context import Context, Origin
from bot.service.people import home
from bot.ui.home import greeting_panel, home_panel
from bot.ui.panel import Panel

log = logging.getLogger(__name__)

ONE_RUN = 2 * MINUTE  # messages within this time of a card get no other
JUST_JOINED = timedelta(days=1)


class Greeter:
    def __init__(
        self, client: discord.Client, context: Callable[[], Context], command_ids: Mapping[str, int]
    ) -> None:
        self._client, self._context, self._command_ids = client, context, command_ids
        self._answered: TTLCache[int, bool, int] = TTLCache(math.inf, ONE_RUN, lambda: context().now)

    async def answer(self, message: discord.Message) -> None:
        """Only who sent it is looked at, and never its text."""
        author = message.author
        if message.guild or author.bot or message.is_system() or author.id in self._answered:
            return
        self._answered[author.id] = True
        found = await home.home_of(
            self._context(), author.id, Origin(channel_id=message.channel.id, alone=True)
        )
        await self._send(message.channel, home_panel(speaker(found.language), found))

    async def greet(self, guild: discord.Guild) -> None:
        """This is also called at each start, because the bot may have been added while it was down."""
        me = guild.me
        if not (me and me.joined_at) or discord.utils.utcnow() - me.joined_at > JUST_JOINED:
            return
        channels = filter(None, (guild.system_channel, *guild.text_channels))
        channel = next((each for each in channels if each.permissions_for(me).send_messages), None)
        if channel and await home.claim_greeting(self._context(), guild.id):
            await self._send(channel, greeting_panel(speaker(language_for(str(guild.preferred_locale)))))

    async def _send(self, channel: discord.abc.Messageable, panel: Panel) -> None:
        try:
            async with bounded(self._client):
                await channel.send(**panel.arguments(self._command_ids))
        except DISCORD_ERRORS as error:
            log.info("A greeting was not sent: %r", error)
