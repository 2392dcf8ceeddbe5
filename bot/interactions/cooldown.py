"""The limit on how often one person may ask for work that searches or draws much."""

import math
from collections.abc import Callable

from cachetools import TTLCache

from bot.errors import PlayerError
from bot.model.clock import MINUTE
from bot.service.context import Request
from bot.ui import words

COSTLY_PER_MINUTE = 12


class Cooldown:
    def __init__(self, now: Callable[[], int]) -> None:
        self._recent: TTLCache[int, list[int], int] = TTLCache(math.inf, MINUTE, now)

    def charge(self, request: Request) -> None:
        """Count the request against its asker's limit, or refuse it."""
        times = [time for time in self._recent.get(request.user_id, ()) if time > request.now - MINUTE]
        if len(times) >= COSTLY_PER_MINUTE:
            when = words.relative(times[0] + MINUTE)
            raise PlayerError("That is a lot at once. You can do this again {when}.", when=when)
        self._recent[request.user_id] = [*times, request.now]
