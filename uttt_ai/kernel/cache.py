"""Where the kernels' machine code is kept between runs. This can be asked without importing numba."""

import hashlib
import os
import tempfile
from functools import cache
from importlib.metadata import version
from pathlib import Path

from platformdirs import user_cache_path

import uttt.rules

READY = "ready"  # a file whose presence says that the folder holds the kernels that play needs


@cache
def cache_folder() -> Path | None:
    """A writable folder for this version of the kernels, or None if there is none.

    numba notices an edit only in the entry point's own file, so the name covers all the source.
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
