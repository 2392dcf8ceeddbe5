"""Keeping a SQLite file to one bot. Two would each refuse the other's taps, and miss its deadlines."""

from pathlib import Path

from filelock import FileLock, Timeout

from bot.errors import TryAgainError


class DatabaseLock:
    """The operating system holds the lock, so a crash leaves none behind."""

    def __init__(self, database: Path) -> None:
        self._database = database
        self.file = Path(f"{database}.lock")
        self._lock = FileLock(self.file, thread_local=False)

    def acquire(self) -> None:
        try:
            self._lock.acquire(blocking=False)
        except Timeout:
            raise TryAgainError(f"another bot is running on {self._database}. Stop that one first.") from None

    def is_taken(self) -> bool:
        if not self.file.exists():
            return False
        try:
            self.acquire()
        except TryAgainError:
            return True
        self.release()
        return False

    def release(self) -> None:
        self._lock.release(force=True)
