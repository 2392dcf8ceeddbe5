"""The order in which one process's writes take place."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

from bot.model.item import Key
from bot.storage.locks import EVERYWHERE


class Turns:
    """First come, first served: a write waits for the earlier ones under its lock, and for a connection.

    Only the first write of each lock is given a connection, so a busy server leaves the rest to others.
    With one connection, all writes wait in one line.
    """

    def __init__(self, connections: int) -> None:
        self._free = connections
        self._line: dict[asyncio.Event, int | None] = {}  # each write's lock, in order of arrival

    @asynccontextmanager
    async def take(self, lock: int | None) -> AsyncIterator[None]:
        self._line[turn := asyncio.Event()] = lock
        try:
            self._admit()
            await turn.wait()
            yield
        finally:
            del self._line[turn]
            self._free += turn.is_set()
            self._admit()

    def _admit(self) -> None:
        ahead: set[int | None] = set()
        for turn, lock in self._line.items():
            if not self._free or EVERYWHERE in ahead or (lock is EVERYWHERE and ahead):
                return
            if lock not in ahead and not turn.is_set():
                turn.set()
                self._free -= 1
            ahead.add(lock)


class Arrivals:
    """The requests that are on their way to an item, so that its deadline can let them go first.

    The line of the item's lock is not enough. A request may first wait for a refund, or under another lock.
    """

    def __init__(self) -> None:
        self._under_way: dict[asyncio.Event, tuple[Key, int]] = {}

    @contextmanager
    def heading_for(self, key: Key, arrived_at: int) -> Iterator[None]:
        self._under_way[done := asyncio.Event()] = key, arrived_at
        try:
            yield
        finally:
            del self._under_way[done]
            done.set()

    async def served(self, key: Key, arrived_by: int) -> None:
        """Wait for the requests for this item that had arrived by then. Hold no lock meanwhile."""
        while earlier := [
            done for done, (wanted, at) in self._under_way.items() if wanted == key and at <= arrived_by
        ]:
            await earlier[0].wait()
