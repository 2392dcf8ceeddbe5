"""An engine with a thread of its own. A job that stalls loses both, so that the next one can run."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from bot.jobs import in_executor
from uttt_ai import Engine

T = TypeVar("T")

LONGEST_JOB = 30.0  # seconds, beyond the time that a search was given


class StalledError(Exception):
    """A job has taken far longer than any should."""


class EngineThread:
    """It runs one job at a time. The caller sees to that, so that waiting is not taken for stalling."""

    def __init__(self, name: str, new_engine: Callable[[], Engine]) -> None:
        self._name, self._new_engine = name, new_engine
        self._executor = ThreadPoolExecutor(1, thread_name_prefix=name)
        self._engine: Engine | None = None
        self._stalled: list[threading.Event] = []  # each is set if its job ends after all

    @property
    def engine(self) -> Engine:
        self._engine = self._engine or self._new_engine()
        return self._engine

    @property
    def is_stuck(self) -> bool:
        """Whether a job that was given up still runs. Python cannot end a thread, so a restart must."""
        self._stalled = [ended for ended in self._stalled if not ended.is_set()]
        return bool(self._stalled)

    async def run(self, work: Callable[[], T], *, thinking: float = 0) -> T:
        """Return what `work` returns, or raise `StalledError`. It may search for `thinking` seconds."""
        ended = threading.Event()

        def job() -> T:
            try:
                return work()
            finally:
                ended.set()

        try:
            async with asyncio.timeout(thinking + LONGEST_JOB):
                return await in_executor(self._executor, job)
        except TimeoutError:
            self.close()
            self._stalled.append(ended)
            self._executor, self._engine = ThreadPoolExecutor(1, thread_name_prefix=self._name), None
            raise StalledError(f"a job of the {self._name} thread has stalled") from None

    def close(self) -> None:
        if self._engine:
            self._engine.stop()
        self._executor.shutdown(wait=False, cancel_futures=True)
