"""The bot: it builds the parts, connects them, and stops them."""

import asyncio
import logging
from contextlib import suppress
from uuid import uuid4

import discord
from discord import app_commands
from discord.ext import commands

from bot.commands import features
from bot.delivery.sync import MessageSync
from bot.interactions.command_sync import sync_commands
from bot.interactions.cooldown import Cooldown
from bot.interactions.reply import Reply
from bot.interactions.request import request_of
from bot.interactions.router import Router
from bot.metrics import Metrics
from bot.model.item import Item
from bot.model.match import Match
from bot.model.shards import ShardSet
from bot.service.context import Context
from bot.service.people import servers
from bot.settings import Settings
from bot.storage import engines
from bot.storage.database import Database
from bot.workers.ai_turns import AiTurns
from bot.workers.alarm import Alarm
from bot.workers.analysis import Analysis
from bot.workers.downtime import Downtime
from bot.workers.health import HealthServer
from bot.workers.scheduler import Scheduler

log = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
)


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
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
        )
        self.settings = settings
        self.process = uuid4().hex
        self.db = Database(settings.database, self.follow_up)
        self.command_ids: dict[str, int] = {}
        metrics = Metrics()
        self.messages = MessageSync(self, self.context, self.command_ids, metrics)
        self.ai_turns = AiTurns(self.context, settings)
        self.analysis = Analysis(self.ai_turns.jobs.all_finished)
        self.alarm = Alarm(self, self.now)
        self.downtime = Downtime(self.context, self.own_shards, self.alarm)
        self.scheduler = Scheduler(self.context, self.alarm, self.downtime, self.messages.receipts)
        self.router = Router(self._reply_to, self.messages, self.downtime, metrics)
        self.health = HealthServer(self.context, metrics, self._is_serving)
        metrics.gauge(
            "uttt_ai_turns_waiting", "AI turns queued or being searched", self.ai_turns.jobs.__len__
        )
        metrics.gauge(
            "uttt_messages_waiting", "Messages being brought up to date", self.messages.jobs.__len__
        )
        metrics.gauge("uttt_servers", "Servers on this process's shards", lambda: len(self.guilds))
        self.tree.error(self.router.command_failed)
        for feature in features(
            self.context, self.messages, self.ai_turns, self.analysis, Cooldown(self.now)
        ):
            self.router.add(feature)
            for command in feature.get_app_commands():
                self.tree.add_command(command)

    def own_shards(self) -> ShardSet:
        count = self.shard_count or 1  # Discord's choice, if it had one, is known before a shard connects
        return ShardSet(count, self.settings.shard_ids or tuple(range(count)))

    def _is_serving(self) -> bool:
        return self.is_ready() and self.scheduler.healthy and not self.router.stopping

    def _reply_to(self, interaction: discord.Interaction) -> Reply:
        request = request_of(interaction, self.context(), ai_is_full=self.ai_turns.is_full)
        return Reply(interaction, request, self.command_ids)

    def now(self) -> int:
        return round(discord.utils.utcnow().timestamp() * 1000)

    def context(self) -> Context:
        return Context(self.db, self.settings, self.process, self.now())

    def follow_up(self, item: Item) -> None:
        """Set going whatever a stored match or tournament needs next."""
        self.messages.saved(item)
        if isinstance(item, Match) and item.ai_turn_is_claimed_by(self.process):
            self.ai_turns.request(item)
        self.alarm.ring_by(item.due_at)

    async def setup_hook(self) -> None:
        await self.db.open()
        await self.health.start()
        await self.ai_turns.start()
        self.command_ids |= await sync_commands(self.tree, self.db)
        self.scheduler.start()
        invite = discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)
        log.info("Add the bot to a server: %s", invite)

    async def close(self) -> None:
        """Finish what was accepted. What takes too long for that stays due in the database."""
        await self.router.close(patience=3)
        self.analysis.close()
        await self.scheduler.stop()
        await self.ai_turns.close(patience=2)
        await self.messages.jobs.close(patience=2)
        with suppress(*engines.ERRORS):
            await self.messages.receipts.flush(self.context())
        await self.health.close()
        if isinstance(self.loop, asyncio.AbstractEventLoop):  # discord.py cannot close before it has begun
            await super().close()
        await self.db.close()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.component:
            await self.router.answer(interaction, self.router.click)

    async def on_ready(self) -> None:
        log.info("Online as %s, in %d servers", self.user, len(self.guilds))
        await self.check_memberships({guild.id for guild in self.guilds})

    async def check_memberships(self, present: set[int]) -> None:
        await servers.check_memberships(self.context(), self.own_shards(), present)
        self.alarm.ring_by(self.now())

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await servers.note_membership(self.context(), guild.id, present=True)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await servers.note_membership(self.context(), guild.id, present=False)
        self.alarm.ring_by(self.now())

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await servers.channel_deleted(self.context(), channel.guild.id, channel.id)

    async def on_raw_thread_delete(self, thread: discord.RawThreadDeleteEvent) -> None:
        await servers.channel_deleted(self.context(), thread.guild_id, thread.thread_id)

    async def on_shard_connect(self, shard_id: int) -> None:
        try:
            await self.downtime.connected(shard_id)
        except engines.ERRORS:
            log.exception("Could not restart the clocks")
            self.downtime.database_failed(self.now())

    async def on_shard_resumed(self, shard_id: int) -> None:
        await self.on_shard_connect(shard_id)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        if not self.router.stopping:
            await self.downtime.disconnected(shard_id)
