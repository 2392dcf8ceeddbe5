"""Backing a SQLite database up once a day, and deleting old copies of any database."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from bot.jobs import in_thread
from bot.model.chores import Chore
from bot.model.clock import DAY, HOUR, MINUTE, SECOND
from bot.service.context import Context
from bot.storage import backups, engines
from bot.storage.locks import NOWHERE

log = logging.getLogger(__name__)

BACK_UP = "back_up"  # the kind of chore
AFTER_A_START = 10 * MINUTE  # when the backlog of messages has had its turn


@dataclass
class Backups:
    """The backups' own names say when the last was taken, so a restart changes nothing."""

    context: Callable[[], Context]

    async def schedule(self) -> None:
        async with (context := self.context()).db.write(NOWHERE) as tx:
            await tx.chores.add(Chore(kind=BACK_UP, due_at=context.now + AFTER_A_START))

    async def do(self, _chore: Chore) -> int:
        now, file = self.context().now, self.context().db.file
        await in_thread(self._expire, now, daily=False)
        if not (file and self.context().settings.backups):
            return now + DAY
        try:
            return await self._back_up_if_due(file, now)
        except engines.ERRORS as error:
            advice = backups.how_to_restore(file) if engines.is_damage(error) else ""
            log.error("Could not back the database up (%s), and will try in an hour. %s", error, advice)
            return now + HOUR

    def _expire(self, now: int, *, daily: bool) -> None:
        before = _as_date(now - self.context().settings.days_to_keep_copies * DAY)
        try:
            for copy in backups.expire(backups.stem_of(self.context().db.url), before, daily=daily):
                log.info("Deleted the expired copy %s", copy)
        except OSError as error:  # which must not keep today's backup from being taken
            log.error("Could not delete an expired copy of the database: %s", error)

    async def _back_up_if_due(self, file: Path, now: int) -> int:
        """Return when the next is due. Old daily backups go only once there is a new one."""
        times = (round(backups.time_of(each).timestamp()) * SECOND for each in backups.listed(file))
        due_at = max((time + DAY for time in times if time <= now), default=now)
        if due_at > now:
            return due_at
        taken = await backups.take(file, _as_date(now))
        await in_thread(backups.rotate, file, taken, self.context().settings.backups)
        await in_thread(self._expire, now, daily=True)
        log.info("Backed the database up to %s", taken)
        return now + DAY


def _as_date(time: int) -> datetime:
    return datetime.fromtimestamp(time // SECOND, UTC)
