"""Counting uses within a sliding window of time."""

import math
from collections.abc import Callable, Hashable

from cachetools import TTLCache


class RateLimit:
    """Allows `most` uses for each key within any stretch of `window`."""

    def __init__(self, most: int, window: int, now: Callable[[], int]) -> None:
        self._most, self._window, self._now = most, window, now
        self._uses: TTLCache[Hashable, list[int], int] = TTLCache(math.inf, window, now)

    def full_until(self, key: Hashable) -> int | None:
        uses = self._uses.get(key, [])
        free_at = uses[0] + self._window if len(uses) == self._most else 0
        return free_at if free_at > self._now() else None

    def use(self, key: Hashable) -> None:
        self._uses[key] = [*self._uses.get(key, []), self._now()][-self._most :]
