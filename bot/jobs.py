"""Background work: a task for each job, and threads for what blocks."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from concurrent.futures import Executor
from typing import Any, Generic, ParamSpec, TypeVar

log = logging.getLogger(__name__)
K = TypeVar("K")
P = ParamSpec("P")
T = TypeVar("T")


class Jobs(Generic[K]):
    """Runs `work(key)`, one at a time for each key. Asking during a run gives exactly one more run."""

    def __init__(self, work: Callable[[K], Awaitable[None]]) -> None:
        self._work = work
        self._running: dict[K, asyncio.Task[None]] = {}
        self._wanted: set[K] = set()
        self._closed = False

    def __len__(self) -> int:
        return len(self._running)

    def is_wanted(self, key: K) -> bool:
        """Whether a run has been asked for that has not begun."""
        return key in self._wanted

    def request(self, key: K) -> None:
        if self._closed:
            return
        self._wanted.add(key)
        if key not in self._running:
            self._running[key] = asyncio.create_task(self._run(key))

    async def finished(self, key: K) -> None:
        if task := self._running.get(key):
            await asyncio.wait([task])

    async def all_finished(self, timeout: float) -> None:
        if self._running:
            await asyncio.wait(self._running.values(), timeout=timeout)

    async def _run(self, key: K) -> None:
        try:
            while key in self._wanted:
                self._wanted.remove(key)
                try:
                    await self._work(key)
                except Exception:
                    log.exception("Background work on %s failed; it stays due", key)
        finally:
            del self._running[key]

    async def close(self, timeout: float) -> None:
        """Take no more work, and cancel what is unfinished after `timeout` seconds."""
        self._closed = True
        await self.all_finished(timeout)
        await cancel_all(*self._running.values())


async def cancel_all(*tasks: asyncio.Task[Any] | None) -> None:
    """Cancel them until they have ended, since a library can swallow a cancellation."""
    while pending := [task for task in tasks if task and not task.done()]:
        for task in pending:
            task.cancel()
        await asyncio.wait(pending, timeout=2)


async def in_thread(work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    return await in_executor(None, work, *args, **kwargs)


async def in_executor(
    executor: Executor | None, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs
) -> T:
    def run() -> T:
        try:
            return work(*args, **kwargs)
        except StopIteration as error:
            # Before Python 3.12, a future cannot hold this error, and so is never resolved.
            raise RuntimeError("the work raised StopIteration") from error

    return await asyncio.get_running_loop().run_in_executor(executor, run)
