"""The copies that stand beside a database, their expiry, and putting a backup in its place."""

import glob
import os
import re
import shutil
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from sqlalchemy import URL

from bot.errors import StartupError
from bot.storage import copying, engines
from bot.storage.locks import DatabaseLock

_STAMP = "%Y%m%d-%H%M%S"
_OUR_STAMP = re.compile(r"\.(\d{8}-\d{6})(?:\.backup(?:\.\d+\.partial)?|-wal|-shm)?$")


def stem_of(url: URL) -> Path:
    """Return what the names of its backups begin with. PostgreSQL's go in the working folder."""
    return engines.file_of(url) or Path(url.database or "uttt").absolute()


def name_for(stem: Path, kind: str, time: datetime) -> Path:
    return Path(f"{stem}.{kind}.{time:{_STAMP}}.backup")


def time_of(backup: Path) -> datetime:
    return datetime.strptime(backup.name.split(".")[-2], _STAMP).replace(tzinfo=UTC)


def listed(stem: Path, kind: str = "daily") -> list[Path]:
    """Return the backups whose kind fits this pattern, oldest first."""
    dated = []
    for backup in stem.parent.glob(f"{glob.escape(stem.name)}.{kind}.*.backup"):
        with suppress(ValueError):  # then it is not one of ours
            dated.append((time_of(backup), backup))
    return [backup for _, backup in sorted(dated)]


def rotate(stem: Path, latest: Path, count: int) -> None:
    """Delete all but `count` daily backups. The `latest` stays, even if the system's clock was set back."""
    for old in sorted(listed(stem), key=lambda each: each == latest)[:-count]:
        old.unlink()


def expire(stem: Path, before: datetime, *, daily: bool) -> list[Path]:
    """Delete the copies that the bot made unasked before that time, and return them."""
    name, deleted = glob.escape(stem.name), []
    kinds = ["format-*.*.backup", "*.*.backup.*.partial", "replaced.*", *["daily.*.backup"] * daily]
    for copy in (each for kind in kinds for each in stem.parent.glob(f"{name}.{kind}")):
        with suppress(ValueError):  # then it is not one of ours
            stamp = _OUR_STAMP.search(copy.name.removeprefix(stem.name))
            if stamp and datetime.strptime(stamp[1], _STAMP).replace(tzinfo=UTC) <= before:
                copy.unlink()
                deleted.append(copy)
    return deleted


def how_to_restore(file: Path) -> str:
    if found := listed(file, "*"):
        return f"`uttt restore` puts the newest backup, {found[-1].name}, in its place."
    return "`uttt restore FILE` puts a backup in its place."


def damage_report(file: Path, cause: str) -> str:
    return f"the database {file} is damaged ({cause}). {how_to_restore(file)}"


def require_none_beside(empty: Path) -> None:
    """A start on a database that was lost would replace its good backups with empty ones within days."""
    if listed(empty):
        raise StartupError(
            f"the database {empty} is missing or empty, though it has daily backups. "
            f"{how_to_restore(empty)} To begin with no games, move them away."
        )


async def take(file: Path, time: datetime) -> Path:
    """Write a daily backup, or raise one of `engines.ERRORS` and leave nothing."""
    if shutil.disk_usage(file.parent).free < 2 * file.stat().st_size:
        raise OSError(f"the disk has less than twice the database's size free, in {file.parent}")
    await copying.back_up(engines.url_of(str(file)), backup := name_for(file, "daily", time))
    return backup


async def restore(backup: Path, file: Path, progress: copying.Progress) -> tuple[int, Path | None]:
    """Put a verified copy of a backup in a database's place. Return its games, and where the old one went."""
    if not backup.is_file():
        raise StartupError(f"there is no backup at {backup}")
    if file.is_dir():
        raise StartupError(f"{file} is a folder. Set UTTT_DATABASE to a file.")
    (lock := DatabaseLock(file)).acquire()
    fresh, kept = Path(f"{file}.restored.partial"), Path(f"{file}.replaced.{datetime.now(UTC):{_STAMP}}")
    try:
        if kept.exists():
            raise StartupError(f"{kept} exists already. Try again in a second.")
        fresh.unlink(missing_ok=True)
        counts = await copying.back_up(engines.url_of(str(backup)), fresh, progress)
        if hasattr(os, "geteuid") and os.geteuid() == 0:  # the bot's own user has to open these
            owner = (file if file.exists() else file.parent).stat()
            for each in (fresh, lock.file):
                os.chown(each, owner.st_uid, owner.st_gid)
        # The log holds the old database's last moves, and would damage the new one.
        for ending in engines.SQLITE_ENDINGS:
            if (old := Path(f"{file}{ending}")).exists():
                engines.make_private(old.replace(f"{kept}{ending}"))
        fresh.replace(file)
    finally:
        fresh.unlink(missing_ok=True)
        lock.release()
    return counts["matches"], kept if kept.exists() else None
