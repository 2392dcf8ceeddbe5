"""Who is let in: nobody while the bot is stopping, and nobody who asks for too much at once."""

import asyncio
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

from bot.errors import PlayerError
from bot.model.clock import MINUTE, SECOND

COSTLY_PER_MINUTE = 12


class Door:
    def __init__(self) -> None:
        self.closed = False
        self._inside: set[asyncio.Future[None]] = set()
        self._costly: dict[int, deque[int]] = {}  # each person's recent times, least recent person first

    @contextmanager
    def visit(self) -> Iterator[None]:
        left = asyncio.get_running_loop().create_future()
        self._inside.add(left)
        try:
            yield
        finally:
            self._inside.remove(left)
            left.set_result(None)

    async def close(self, patience: float) -> None:
        self.closed = True
        if self._inside:
            await asyncio.wait(self._inside, timeout=patience)

    def admit_costly(self, user_id: int, now: int) -> None:
        """Count one command that searches or draws much, or refuse it."""
        while self._costly and self._costly[oldest := next(iter(self._costly))][-1] <= now - MINUTE:
            del self._costly[oldest]
        times = self._costly.get(user_id, deque(maxlen=COSTLY_PER_MINUTE))
        if len(times) == COSTLY_PER_MINUTE and times[0] > now - MINUTE:
            when = f"<t:{(times[0] + MINUTE) // SECOND}:R>"
            raise PlayerError("That is a lot at once. You can do this again {when}.", when=when)
        times.append(now)
        self._costly.pop(user_id, None)
        self._costly[user_id] = times
