"""`/help`, answering a DM with the same card, and greeting a server that has added the bot."""

import logging
import math
from dataclasses import dataclass
from datetime import timedelta

import discord
from cachetools import TTLCache

from bot.delivery.failures import DISCORD_ERRORS
from bot.features.home.screens import greeting_panel, home_panel
from bot.features.home.service import claim_greeting, home_of
from bot.i18n import language_for, speaker
from bot.interactions.feature import Feature, command, handles
from bot.interactions.reply import Reply
from bot.model.clock import MINUTE
from bot.service.context import Origin
from bot.ui import actions
from bot.ui.panel import Panel

log = logging.getLogger(__name__)

ONE_RUN = 2 * MINUTE  # messages within this time of a card get no other
JUST_JOINED = timedelta(days=1)


@dataclass
class HomeCard(Feature):
    def __post_init__(self) -> None:
        self._answered: TTLCache[int, bool, int] = TTLCache(
            math.inf, ONE_RUN, lambda: self.core.context().now
        )

    @Feature.listener()
    async def on_message(self, message: discord.Message) -> None:
        """Only who sent it is looked at, and never its text."""
        author = message.author
        if message.guild or author.bot or message.is_system() or author.id in self._answered:
            return
        self._answered[author.id] = True
        found = await home_of(
            self.core.context(), author.id, Origin(channel_id=message.channel.id, alone=True)
        )
        await self._send(
            message.channel.id, home_panel(speaker(found.language), found, self.core.privacy_url)
        )

    @Feature.listener()
    async def on_ready(self) -> None:
        """The bot may have been added while it was down."""
        for guild in self.core.client.guilds:
            await self.on_guild_join(guild)

    @Feature.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        me = guild.me
        if not (me and me.joined_at) or discord.utils.utcnow() - me.joined_at > JUST_JOINED:
            return
        channels = filter(None, (guild.system_channel, *guild.text_channels))
        channel = next((each for each in channels if each.permissions_for(me).send_messages), None)
        if channel and await claim_greeting(self.core.context(), guild.id):
            await self._send(channel.id, greeting_panel(speaker(language_for(str(guild.preferred_locale)))))

    async def _send(self, channel_id: int, panel: Panel) -> None:
        try:
            await self.core.sender.post(channel_id, panel)
        except DISCORD_ERRORS as error:
            log.info("A greeting was not sent: %r", error)

    @command("Start here: play, learn the game, solve a puzzle or challenge a friend.")
    async def help(self, reply: Reply) -> None:
        await self.show_home(reply)

    @handles(actions.HOME)
    async def show_home(self, reply: Reply) -> None:
        request = reply.request
        home = await home_of(request, request.user_id, request.origin)
        await reply.draw(home_panel, home, self.core.privacy_url, has_commands=request.has_commands)
