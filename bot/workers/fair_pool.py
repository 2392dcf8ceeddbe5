"""A pool of a few resources, which many people take turns to use."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Generic, TypeVar

T = TypeVar("T")


class FairPool(Generic[T]):
    """Round robin: someone with twenty requests waiting gets one served for each of everyone else's."""

    def __init__(self) -> None:
        self._free: list[T] = []
        self._waiting: dict[int, deque[asyncio.Future[T]]] = {}

    @asynccontextmanager
    async def acquire(self, person: int) -> AsyncIterator[T]:
        lent: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.setdefault(person, deque()).append(lent)
        if self._free:
            self.release(self._free.pop())
        try:
            yield await lent
        finally:
            if not lent.cancelled():
                self.release(lent.result())

    def release(self, resource: T) -> None:
        while self._waiting:
            person = next(iter(self._waiting))
            line = self._waiting.pop(person)
            lent = line.popleft()
            if line:
                self._waiting[person] = line
            if not lent.cancelled():
                lent.set_result(resource)
                return
        self._free.append(resource)
