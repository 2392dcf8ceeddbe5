"""Where the kernels' machine code is kept between runs. This can be asked without importing numba."""

import hashlib
import os
import tempfile
import uuid
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path

from platformdirs import user_cache_path

import uttt.rules

KERNEL = ".kernel"  # the ending of a compiled kernel's file
_CHECKSUM_BYTES = hashlib.sha256().digest_size


@cache
def cache_folder() -> Path | None:
    """A writable folder for this version of the kernels, or None if there is none.

    A kernel has the code of all that it calls compiled into it, so the name covers all the source.
    """
    digest = hashlib.sha256(version("numba").encode())
    for source in (*sorted(Path(__file__).parent.glob("*.py")), Path(uttt.rules.__file__)):
        digest.update(source.read_bytes())
    name = f"kernel-{digest.hexdigest()[:16]}"
    for choose_root in (_usual_root, _temporary_root):
        try:
            folder = choose_root() / name
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
        except OSError:
            continue
        return folder
    return None


def read(file: Path) -> bytes | None:
    """What `write` was given, or None if the file is missing or damaged."""
    try:
        stored = file.read_bytes()
    except OSError:
        return None
    checksum, data = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
    return data if hashlib.sha256(data).digest() == checksum else None


def write(file: Path, data: bytes) -> None:
    """Other processes never see half a file. On a full disk nothing is kept, and play goes on."""
    draft = file.with_name(f"{uuid.uuid4().hex}.tmp")
    try:
        draft.write_bytes(hashlib.sha256(data).digest() + data)
        draft.replace(file)
    except OSError:
        with suppress(OSError):
            draft.unlink()


def _usual_root() -> Path:
    return Path(os.environ.get("UTTT_CACHE_DIR") or user_cache_path("uttt", appauthor=False)).expanduser()


def _temporary_root() -> Path:
    if not hasattr(os, "getuid"):  # Windows gives each user a temporary folder of their own
        return Path(tempfile.gettempdir()) / "uttt-cache"
    root = Path(tempfile.gettempdir()) / f"uttt-cache-{os.getuid()}"
    root.mkdir(mode=0o700, exist_ok=True)
    if root.lstat().st_uid != os.getuid():  # the cache is code, so it must be ours
        raise PermissionError(root)
    return root
