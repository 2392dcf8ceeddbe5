"""Lending a few things to many people in turn."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Generic, TypeVar

T = TypeVar("T")


class Turnstile(Generic[T]):
    """Round robin: someone with twenty requests waiting gets one served for each of everyone else's."""

    def __init__(self) -> None:
        self._free: list[T] = []
        self._waiting: dict[int, deque[asyncio.Future[T]]] = {}

    @asynccontextmanager
    async def turn(self, person: int) -> AsyncIterator[T]:
        lent: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.setdefault(person, deque()).append(lent)
        if self._free:
            self.give_back(self._free.pop())
        try:
            yield await lent
        finally:
            if not lent.cancelled():
                self.give_back(lent.result())

    def give_back(self, thing: T) -> None:
        while self._waiting:
            person = next(iter(self._waiting))
            line = self._waiting.pop(person)
            lent = line.popleft()
            if line:
                self._waiting[person] = line
            if not lent.cancelled():
                lent.set_result(thing)
                return
        self._free.append(thing)
