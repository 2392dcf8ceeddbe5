"""Limits on how often one person may ask for costly work, or for a public message."""

import math
from collections.abc import Callable, Hashable

from cachetools import TTLCache

from bot.errors import PlayerError
from bot.model.clock import MINUTE
from bot.service.context import Request
from bot.ui import words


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


class Cooldown:
    def __init__(self, now: Callable[[], int]) -> None:
        self._costly, self._public = RateLimit(12, MINUTE, now), RateLimit(6, 5 * MINUTE, now)

    def charge(self, request: Request) -> None:
        if free_at := self._costly.full_until(request.user_id):
            raise PlayerError(
                "That is a lot at once. You can do this again {when}.", when=words.relative(free_at)
            )
        self._costly.use(request.user_id)

    def note_public(self, request: Request) -> None:
        if not request.origin.alone:
            self._public.use((request.user_id, request.origin.channel_id))

    def is_flooding(self, user_id: int, channel_id: int | None) -> bool:
        return self._public.full_until((user_id, channel_id)) is not None
