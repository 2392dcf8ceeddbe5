"""Stopping when the host asks."""

import asyncio
import signal
from contextlib import suppress


def cancel_on_sigterm() -> None:
    """Have SIGTERM cancel the running task, as Ctrl-C does, so that the task can tidy up."""
    task = asyncio.current_task()
    assert task
    with suppress(NotImplementedError, RuntimeError):  # on Windows, or outside the main thread
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
