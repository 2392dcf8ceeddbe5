"""Limits on how often one person may ask for costly work, or for a public message."""

from collections.abc import Callable

from bot.errors import PlayerError
from bot.model.clock import MINUTE
from bot.model.rate_limit import RateLimit
from bot.service.context import Request
from bot.ui import words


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
