"""The time at which the scheduler next wakes."""

from collections.abc import Callable
from contextlib import suppress

import discord

from bot.model.clock import SECOND

_CHANGED = "uttt_alarm"


class Alarm:
    def __init__(self, client: discord.Client, now: Callable[[], int]) -> None:
        self._client, self._now = client, now
        self._time: int | None = None

    def ring_by(self, time: int | None) -> None:
        if time is not None and (self._time is None or time < self._time):
            self._time = max(time, self._now())
            self._client.dispatch(_CHANGED)

    def clear(self) -> None:
        self._time = None

    def is_late_by(self, margin: int) -> bool:
        return self._time is not None and self._now() > self._time + margin

    async def wait(self) -> None:
        # `wait_for` rather than an event: simcord knows it for an idle wait, on a clock that tests control.
        while self._time is None or self._time > self._now():
            timeout = None if self._time is None else (self._time - self._now()) / SECOND
            with suppress(TimeoutError):
                await self._client.wait_for(_CHANGED, timeout=timeout)
