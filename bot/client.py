"""The bot: it starts the parts, connects them, and stops them."""

import asyncio
import logging
from contextlib import suppress
from uuid import uuid4

import discord
from discord import app_commands
from discord.ext import commands

from bot import commands as features
from bot.errors import PlayerError
from bot.model.displayed import Displayed
from bot.model.match import Match
from bot.model.share import Share
from bot.runtime import clicks
from bot.runtime.analyst import Analyst
from bot.runtime.courier import Courier
from bot.runtime.door import Door
from bot.runtime.monitor import Monitor
from bot.runtime.options import offer_levels
from bot.runtime.reply import Interaction, answering, turn_away
from bot.runtime.sync import sync_commands
from bot.runtime.thinker import Thinker
from bot.runtime.timer import Timer
from bot.service import removals
from bot.service.context import Context
from bot.settings import Settings
from bot.storage import engines
from bot.storage.database import Database

log = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
)


class _Tree(app_commands.CommandTree["Bot"]):
    async def interaction_check(self, interaction: Interaction, /) -> bool:
        if closed := self.client.door.closed:
            await turn_away(interaction)
        return not closed

    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError, /) -> None:
        """Commands answer their own errors, so this one failed before it began."""
        log.warning("A command could not start: %s", error)
        if interaction.type is discord.InteractionType.application_command:
            async with answering(interaction):
                raise PlayerError("That command has just changed. Restart Discord, and then try again.")


class Bot(commands.AutoShardedBot):
    def __init__(self, settings: Settings) -> None:
        # There is no voice here, so its missing libraries deserve no warning.
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            shard_count=settings.shards or None,
            shard_ids=list(settings.shard_ids) or None,  # type: ignore[arg-type]
            max_messages=None,
            max_ratelimit_timeout=30,  # the least that discord.py allows; longer waits become errors
            tree_cls=_Tree,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
        )
        self.settings = settings
        self.process = uuid4().hex
        self.db = Database(settings.database, self.follow_up)
        self.courier = Courier(self)
        self.thinker = Thinker(self)
        self.analyst = Analyst(self)
        self.timer = Timer(self)
        self.door = Door()
        self.monitor = Monitor(self)
        self.command_ids: dict[str, int] = {}

    @property
    def share(self) -> Share:
        count = self.shard_count or 1  # Discord's choice, if it had one, is known before a shard connects
        return Share(count, self.settings.shard_ids or tuple(range(count)))

    def now(self) -> int:
        return round(discord.utils.utcnow().timestamp() * 1000)

    def context(self) -> Context:
        return Context(self.db, self.settings, self.process, self.now())

    def follow_up(self, item: Displayed) -> None:
        """Set going whatever a stored match or tournament needs next."""
        self.courier.saved(item)
        if isinstance(item, Match) and item.ai_to_move and item.thinker == self.process:
            self.thinker.request(item)
        self.timer.wake_by(item.due_at)

    async def setup_hook(self) -> None:
        await self.db.open()
        await self.monitor.start()
        await self.thinker.start()
        for command in features.load():
            self.tree.add_command(command)
        offer_levels(self.tree, self.settings)
        self.command_ids = await sync_commands(self)
        self.timer.start()
        invite = discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)
        log.info("Add the bot to a server: %s", invite)

    async def close(self) -> None:
        """Finish what was accepted. What takes too long for that stays due in the database."""
        await self.door.close(patience=3)
        self.analyst.close()
        await self.timer.stop()
        await self.thinker.close(patience=2)
        await self.courier.jobs.close(patience=2)
        with suppress(*engines.ERRORS):
            await self.courier.receipts.flush(self.context())
        await self.monitor.close()
        if isinstance(self.loop, asyncio.AbstractEventLoop):  # discord.py cannot close before it has begun
            await super().close()
        await self.db.close()

    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type is discord.InteractionType.component:
            await (turn_away if self.door.closed else clicks.route)(interaction)

    async def on_ready(self) -> None:
        log.info("Online as %s, in %d servers", self.user, len(self.guilds))
        await self.check_memberships({guild.id for guild in self.guilds})

    async def check_memberships(self, present: set[int]) -> None:
        await removals.check_memberships(self.context(), self.share, present)
        self.timer.wake_by(self.now())

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await removals.note_membership(self.context(), guild.id, present=True)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await removals.note_membership(self.context(), guild.id, present=False)
        self.timer.wake_by(self.now())

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await removals.channel_deleted(self.context(), channel.guild.id, channel.id)

    async def on_raw_thread_delete(self, thread: discord.RawThreadDeleteEvent) -> None:
        await removals.channel_deleted(self.context(), thread.guild_id, thread.thread_id)

    async def on_shard_connect(self, shard_id: int) -> None:
        try:
            await self.timer.connected(shard_id)
        except engines.ERRORS:
            log.exception("Could not restart the clocks")
            self.timer.database_failed(self.now())

    async def on_shard_resumed(self, shard_id: int) -> None:
        await self.on_shard_connect(shard_id)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        if not self.door.closed:
            await self.timer.disconnected(shard_id)
