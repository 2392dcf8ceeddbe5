"""The time at which a worker next wakes, and the task that sleeps until then."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord

from bot.jobs import cancel_all
from bot.model.clock import MINUTE, SECOND
from bot.model.retries import wait_before_retry

log = logging.getLogger(__name__)

_CHANGED = "uttt_alarm"


class Alarm:
    """A sweep that lasts longer than `longest_sweep` is taken for stuck."""

    def __init__(
        self, client: discord.Client, now: Callable[[], int], longest_sweep: int = 10 * MINUTE
    ) -> None:
        self._client, self._now, self._longest_sweep = client, now, longest_sweep
        self._sweeping_since: int | None = None
        self._time: int | None = None
        self._task: asyncio.Task[None] | None = None

    def start(self, sweep: Callable[[], Awaitable[int | None]], *, clear_first: bool = True) -> None:
        """Run `sweep` at each ring, and ring again by the time that it returns. A second start does nothing.

        A sweep that fails is logged and tried again.
        Without `clear_first`, the sweep can see how late it is, and has to clear the alarm itself.
        """

        async def run() -> None:
            retries = 0
            while True:
                await self._wait()
                if clear_first:
                    self.clear()
                self._sweeping_since = self._now()
                try:
                    self.ring_by(await sweep())
                    retries = 0
                except Exception:
                    log.exception("Background work failed, and will be tried again")
                    self.clear()
                    self.ring_by(self._now() + wait_before_retry(retries))
                    retries += 1
                self._sweeping_since = None

        self._task = self._task or asyncio.create_task(run())

    async def stop(self) -> None:
        await cancel_all(self._task)

    @property
    def is_running(self) -> bool:
        return self._task is not None and not self._task.done()

    @property
    def is_healthy(self) -> bool:
        """Whether its worker has neither ended nor got stuck. One that was never started is healthy."""
        since = self._sweeping_since
        is_stuck = since is not None and self._now() > since + self._longest_sweep
        return not is_stuck and (self._task is None or self.is_running)

    def ring_by(self, time: int | None) -> None:
        if time is not None and (self._time is None or time < self._time):
            self._time = max(time, self._now())
            self._client.dispatch(_CHANGED)

    def clear(self) -> None:
        self._time = None

    def is_late_by(self, margin: int) -> bool:
        return self._time is not None and self._now() > self._time + margin

    async def _wait(self) -> None:
        # `wait_for` rather than an event: simcord knows it for an idle wait, on a clock that tests control.
        while self._time is None or self._time > self._now():
            timeout = None if self._time is None else (self._time - self._now()) / SECOND
            with suppress(TimeoutError):
                await self._client.wait_for(_CHANGED, timeout=timeout)
