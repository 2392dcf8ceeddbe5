"""Backing a SQLite database up once a day."""

import asyncio
import logging
import sqlite3
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from bot.model.clock import DAY, HOUR, MINUTE, SECOND
from bot.storage import backups, engines
from bot.workers.alarm import Alarm

log = logging.getLogger(__name__)

AFTER_A_START = 10 * MINUTE  # when the backlog of messages has had its turn


@dataclass
class BackupWorker:
    """The backups' own names say when the last was taken, so a restart changes nothing."""

    file: Path | None
    keep: int
    now: Callable[[], int]
    alarm: Alarm
    _stopping: threading.Event = field(default_factory=threading.Event)

    def start(self) -> None:
        if self.file and self.keep:
            self.alarm.start(partial(self._sweep, self.file))
            self.alarm.ring_by(self.now() + AFTER_A_START)

    async def stop(self) -> None:
        self._stopping.set()
        await self.alarm.stop()

    async def _sweep(self, file: Path) -> int:
        try:
            return await asyncio.to_thread(self._back_up_if_due, file, self.now())
        except (OSError, sqlite3.Error) as error:
            advice = backups.how_to_restore(file) if engines.is_damage(error) else ""
            log.error("Could not back the database up (%s), and will try in an hour. %s", error, advice)
            return self.now() + HOUR

    def _back_up_if_due(self, file: Path, now: int) -> int:
        """Return when the next is due."""
        times = (round(backups.time_of(each).timestamp()) * SECOND for each in backups.listed(file))
        due_at = max((time + DAY for time in times if time <= now), default=now)
        if due_at > now:
            return due_at
        taken = backups.take(file, datetime.fromtimestamp(now // SECOND, UTC), self._stopping.is_set)
        backups.rotate(file, taken, self.keep)
        log.info("Backed the database up to %s", taken)
        return now + DAY
