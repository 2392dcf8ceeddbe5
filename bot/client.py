"""The bot: it builds the parts, connects them, and stops them."""

import asyncio
import logging
import time
from contextlib import suppress
from uuid import uuid4

import discord
from discord import app_commands
from discord.ext import commands

from bot import commands as game_commands
from bot import features, release
from bot.delivery.proxy import proxy_for_discord
from bot.delivery.sender import Sender
from bot.delivery.sync import MessageSync
from bot.discord_internals import watch_last_messages
from bot.interactions.cooldown import Cooldown
from bot.interactions.feature import Core
from bot.interactions.registration import Registration
from bot.interactions.reply import Reply
from bot.interactions.request import request_of
from bot.interactions.router import Router, report_failed_suggestions
from bot.metrics import Metrics
from bot.model.clock import HOUR, SECOND
from bot.model.item import Item
from bot.model.match import Match
from bot.model.shards import ShardSet
from bot.model.steady_time import SteadyTime
from bot.service import servers
from bot.service.context import Context
from bot.settings import Settings
from bot.storage import engines
from bot.storage.database import Database
from bot.ui.links import server_link
from bot.workers.ai_turns import AiTurns
from bot.workers.alarm import Alarm
from bot.workers.analysis_thread import AnalysisThread
from bot.workers.backups import BACK_UP, Backups
from bot.workers.connections import wait_if_few_are_left
from bot.workers.downtime import Downtime
from bot.workers.gateway import Gateway
from bot.workers.health import HealthServer
from bot.workers.scheduler import Scheduler
from bot.workers.timer import Timer

log = logging.getLogger(__name__)


def _wall_clock() -> int:
    return round(discord.utils.utcnow().timestamp() * SECOND)


class Bot(commands.AutoShardedBot):
    def __init__(self, settings: Settings, *, adopt: bool = False) -> None:
        """`adopt` takes over a database that belongs to another Discord application."""
        # There is no voice here, so its missing libraries deserve no warning.
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True, dm_messages=True),
            shard_count=settings.shards or None,
            shard_ids=list(settings.shard_ids) or None,  # type: ignore[arg-type]
            max_messages=None,
            proxy=proxy_for_discord(),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
        )
        self.settings, self._adopt = settings, adopt
        self.process = uuid4().hex
        self.time = SteadyTime(_wall_clock, lambda: round(time.monotonic() * SECOND))
        self.alarm = Alarm(self, self.now)
        self.gateway = Gateway(self)
        self.downtime = Downtime(self.context, self.own_shards, self.time, self.gateway, self.alarm)
        self.timer = Timer(self.context, self.own_shards, Alarm(self, self.now, longest_sweep=HOUR))
        self.db = Database(
            settings.database, self.follow_up, self.downtime.database_stalled, self.timer.alarm.ring_by
        )
        self.sender = Sender(self, self.context)
        self.registration = Registration(self.tree, self.sender, self.context, Alarm(self, self.now))
        watch_last_messages(self, self.sender.chatter.note_last)
        self.cooldown = Cooldown(self.now)
        metrics = Metrics()
        self.board_watch = Alarm(self, self.now)
        self.messages = MessageSync(
            self.sender, self.context, self.now, metrics, self.alarm.ring_by, self.board_watch.ring_by
        )
        self.ai_turns = AiTurns(self.context, settings)
        self.analysis = AnalysisThread(self.ai_turns.jobs.all_finished)
        self.scheduler = Scheduler(self.context, self.alarm, self.downtime, self.messages)
        self.backups = Backups(self.context)
        self.timer.handle(BACK_UP, self.backups.do)
        self.router = Router(self._reply_to, self.messages, self.downtime, metrics)
        self.health = HealthServer(self.context, metrics, self._is_serving, self._workers_are_healthy)
        metrics.gauge(
            "uttt_ai_turns_waiting", "AI turns queued or being searched", self.ai_turns.jobs.__len__
        )
        metrics.gauge("uttt_messages_waiting", "Messages being brought up to date", self.messages.count)
        metrics.gauge("uttt_servers", "Servers on this process's shards", lambda: len(self.guilds))
        logging.getLogger("discord.app_commands.tree").addFilter(report_failed_suggestions)
        self.tree.error(self.router.command_failed)
        core = Core(
            self,
            settings,
            self.context,
            self.sender,
            self.messages,
            self.timer,
            self.ai_turns,
            self.analysis,
            self.router.answer,
        )
        self.features = [each for setup in (game_commands.setup, *features.setups()) for each in setup(core)]
        for feature in self.features:
            self.router.add(feature)
            for event, listener in feature.get_listeners():
                self.add_listener(listener, event)
            for command in feature.all_commands():
                self.tree.add_command(command)

    def own_shards(self) -> ShardSet:
        count = self.shard_count or 1  # Discord's choice, if it had one, is known before a shard connects
        return ShardSet(count, self.settings.shard_ids or tuple(range(count)))

    def _is_serving(self) -> bool:
        return self.is_ready() and self.scheduler.healthy and not self.router.stopping

    def _workers_are_healthy(self) -> bool:
        alarms = self.alarm, self.board_watch, self.timer.alarm
        return all(each.is_healthy for each in (*alarms, self.ai_turns, self.analysis))

    def _reply_to(self, interaction: discord.Interaction) -> Reply:
        request = request_of(
            interaction,
            self.context(),
            ai_is_full=self.ai_turns.is_full,
            flooding=self.cooldown.is_flooding(interaction.user.id, interaction.channel_id),
            refund_downtime=self.downtime.restart_clocks,
        )
        return Reply(interaction, request, self.sender, self.cooldown)

    def now(self) -> int:
        return self.time.now()

    def context(self) -> Context:
        return Context(self.db, self.settings, self.process, self.now() - self.time.followed, time=self.time)

    def follow_up(self, item: Item) -> None:
        """Set going whatever a stored match or tournament needs next."""
        self.messages.saved(item)
        if isinstance(item, Match) and item.ai_turn_is_claimed_by(self.process):
            self.ai_turns.request(item)
        self.alarm.ring_by(item.due_at)

    async def setup_hook(self) -> None:
        log.info("Starting uttt %s on the database %s", release(), engines.name_of(self.db.url))
        await self.db.open(self.application_id, adopt=self._adopt, alone=True)
        await self.health.start()
        await self.ai_turns.start()
        await self.registration.start()
        self.scheduler.start()
        self.board_watch.start(lambda: self.messages.watch(self.downtime.running))
        await self.backups.schedule()
        log.info("Add the bot to a server: %s", server_link(self.application_id or 0))

    async def connect(self, *, reconnect: bool = True) -> None:
        await wait_if_few_are_left(self, len(self.own_shards().ids))
        await super().connect(reconnect=reconnect)

    async def close(self) -> None:
        """Finish what was accepted. What takes too long for that stays due in the database."""
        for feature in self.features:
            feature.begin_stopping()
        await self.router.close(timeout=3)
        self.analysis.close()
        await self.scheduler.stop()
        await self.board_watch.stop()
        await self.timer.alarm.stop()
        await self.registration.alarm.stop()
        for feature in self.features:
            await feature.close()
        await self.ai_turns.close(timeout=2)
        await self.messages.close(timeout=2)
        with suppress(*engines.ERRORS):
            await self.messages.receipts.flush(self.context())
        await self.health.close()
        await self.router.hang_up(timeout=0.5)
        if isinstance(self.loop, asyncio.AbstractEventLoop):  # discord.py cannot close before it has begun
            await super().close()
        await self.db.close()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            await self.router.answer(interaction, self.router.click)

    async def on_message(self, message: discord.Message, /) -> None:
        """discord.py would look for a command in its text, which the bot never reads."""

    async def on_ready(self) -> None:
        log.info("Online as %s. Servers: %d", self.user, len(self.guilds))
        self.timer.start()
        await self.messages.watch_live_games(self.own_shards())
        await self.check_memberships({guild.id for guild in self.guilds})

    async def check_memberships(self, present: set[int]) -> None:
        await servers.check_memberships(self.context(), self.own_shards(), present)
        self.alarm.ring_by(self.now())

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await servers.joined(self.context(), guild.id)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await servers.left(self.context(), guild.id)
        self.alarm.ring_by(self.now())

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await servers.channel_deleted(self.context(), channel.guild.id, channel.id)

    async def on_raw_thread_delete(self, thread: discord.RawThreadDeleteEvent) -> None:
        await servers.channel_deleted(self.context(), thread.guild_id, thread.thread_id)

    async def on_shard_connect(self, shard_id: int) -> None:
        self.gateway.connected(shard_id)
        self.downtime.heard_from(shard_id)
        try:
            await self.downtime.restart_clocks()
        except engines.ERRORS:
            log.exception("Could not restart the clocks")
            self.downtime.database_failed(self.now())

    async def on_shard_resumed(self, shard_id: int) -> None:
        await self.on_shard_connect(shard_id)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        if not self.router.stopping:
            await self.downtime.disconnected(shard_id)
