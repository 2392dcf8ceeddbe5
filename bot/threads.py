"""Running blocking work off the event loop, so that no failure of it leaves its caller waiting."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Executor
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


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
