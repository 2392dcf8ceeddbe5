"""Doing the leaderboards' stored chores: a month's end, its podium and role, and who has left."""

import logging
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

import discord

from bot.delivery.failures import DISCORD_ERRORS, bounded, is_worth_retrying
from bot.i18n import language_for, speaker
from bot.model.chores import Chore, Task
from bot.model.clock import DAY, HOUR
from bot.model.item import Item
from bot.model.leaderboard import end_of, month_of
from bot.model.match import Match
from bot.model.retries import wait_before_retry
from bot.model.shards import ShardSet
from bot.service.context import Context
from bot.service.leaderboard import champions, chores, members, recount
from bot.ui.champions import podium_panel
from bot.workers.alarm import Alarm
from bot.workers.members import Members
from bot.workers.roles import Roles

log = logging.getLogger(__name__)

DURING_AN_OUTAGE = HOUR


class LeaderboardWorker:
    def __init__(
        self,
        client: discord.Client,
        context: Callable[[], Context],
        shards: Callable[[], ShardSet],
        command_ids: Mapping[str, int],
    ) -> None:
        self._client, self._context, self._shards, self._command_ids = client, context, shards, command_ids
        self.alarm = Alarm(client, lambda: context().now)
        self._retries: Counter[str] = Counter()  # by the token of each chore that is failing
        self.members, self.roles = Members(client, context), Roles(client, context)

    def start(self) -> None:
        """Call this whenever the client is ready, since chores need to know its servers."""
        self.alarm.start(self._sweep)
        self.alarm.ring_by(self._context().now)

    @contextmanager
    def waking(self) -> Iterator[None]:
        """Wrap work that stores chores. They are looked at afterwards, also if it fails halfway."""
        try:
            yield
        finally:
            self.alarm.ring_by(self._context().now)

    def saved(self, item: Item) -> None:
        """A month's first rated game stores chores."""
        if isinstance(item, Match) and item.rated and item.end:
            self.alarm.ring_by(min(item.end.at + members.CHECK_EVERY, end_of(month_of(item.end.at))))

    async def stop(self) -> None:
        await self.alarm.stop()
        await self.members.jobs.close(patience=0)

    async def _sweep(self) -> int | None:
        """Do the first chore if it is due, and return when to look again."""
        chore = await chores.first(self._context(), self._shards())
        if chore is None or chore.due_at > self._context().now:
            return chore.due_at if chore else None
        try:
            await self._do(chore)
            del self._retries[chore.token]
        except Exception as error:
            level = logging.WARNING if isinstance(error, DISCORD_ERRORS) else logging.ERROR
            log.log(level, "The chore %s failed; it stays due", chore.task, exc_info=error)
            await chores.postpone(self._context(), chore, wait_before_retry(self._retries[chore.token]))
            self._retries[chore.token] += 1
        return self._context().now

    async def _do(self, chore: Chore) -> None:
        guild = self._client.get_guild(chore.server_id)
        if chore.task is Task.RECOUNT:
            await recount.run(self._context(), chore.server_id, chore.season)
        elif guild is None or guild.unavailable:
            await chores.postpone(self._context(), chore, DURING_AN_OUTAGE if guild else DAY)
        elif chore.task is Task.CHECK_MEMBERS:
            await self.members.check_all(guild)
            await chores.postpone(self._context(), chore, members.CHECK_EVERY)
        elif chore.task is Task.CLOSE_MONTH:
            await recount.run(
                self._context(), guild.id, chore.season
            )  # so that the right people are asked about
            await self.members.check_top(guild, chore.season)
            await champions.close_month(self._context(), chore)
        elif chore.task is Task.MOVE_ROLE:
            await self.roles.move(guild)
        else:
            await self._announce(guild, chore)

    async def _announce(self, guild: discord.Guild, chore: Chore) -> None:
        podium, refused = await champions.podium(self._context(), guild.id, chore.season), False
        if podium.channel_id and podium.rows:
            panel = podium_panel(
                speaker(podium.language or language_for(str(guild.preferred_locale))), podium
            )
            channel = self._client.get_partial_messageable(podium.channel_id, guild_id=guild.id)
            nonce = f"{guild.id:x} {chore.season}"
            try:
                async with bounded(self._client):
                    # Discord drops a repeated nonce, so a retry after a lost answer does not post twice.
                    await channel.send(**panel.arguments(self._command_ids), nonce=nonce)
            except discord.HTTPException as error:
                if is_worth_retrying(error, self._retries[chore.token]):
                    raise
                refused = True
        await champions.announced(self._context(), chore, refused=refused)
