"""Filling the cache from a process that then ends, since numba keeps the memory that it compiles in."""

import asyncio
import os
import sys

from uttt import Rules
from uttt_ai.engine import Engine
from uttt_ai.kernel.cache import cache_folder
from uttt_ai.kernel.readiness import is_ready, mark_ready


def is_needed() -> bool:
    """Whether there is a cache, and it is not known to hold the kernels that play needs."""
    folder = cache_folder()
    return folder is not None and not is_ready(folder)


async def precompile() -> None:
    """Cancelling it ends the other process. If that one fails, the kernels are compiled on first use."""
    # The cache is named after the source, so the other process must import the very same files.
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    compiler = await asyncio.create_subprocess_exec(
        sys.executable, "-P", "-m", __name__, env=environment, stderr=asyncio.subprocess.DEVNULL
    )
    try:
        await compiler.wait()
    finally:
        if compiler.returncode is None:
            compiler.kill()
            await compiler.wait()


if __name__ == "__main__":
    from uttt_ai.kernel.thrift import compile_in_less_memory

    compile_in_less_memory()
    Engine(table_mb=1, networks=lambda rules: None).prepare(Rules())
    if folder := cache_folder():
        mark_ready(folder)
