"""How kernels are compiled, and where the machine code is kept between runs."""

import hashlib
import os
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numba
from numba.core.caching import FunctionCache
from platformdirs import user_cache_path

import uttt.rules

# Kernels allocate nothing, so they need no reference counts (`_nrt`), and never divide by zero.
_OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


@cache
def cache_folder() -> Path | None:
    """A writable folder for this version of the kernels, or None if there is none.

    numba notices an edit only in the entry point's own file, so the name covers all the source.
    """
    digest = hashlib.sha256(numba.__version__.encode())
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


class _Cache(FunctionCache):  # type: ignore[misc]
    def load_overload(self, *arguments: Any) -> Any:
        """A damaged file counts as a missing one, so the kernel is compiled again."""
        try:
            return super().load_overload(*arguments)
        except Exception:  # unpickling can raise anything
            self.flush()
            return None


def entry(function: Callable[..., Any]) -> Any:
    """Compile a kernel that Python calls, and keep it on disk."""
    folder = cache_folder()
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder or "")
    try:
        kernel = numba.njit(**_OPTIONS)(function)
        if folder:
            kernel._cache = _Cache(function)
        return kernel
    finally:
        numba.config.CACHE_DIR = usual


def inner(function: Callable[..., Any]) -> Any:
    """Compile a kernel that only other kernels call."""
    return numba.njit(no_cpython_wrapper=True, **_OPTIONS)(function)


def inline(function: Callable[..., Any]) -> Any:
    """Compile a kernel into each kernel that calls it."""
    return numba.njit(no_cpython_wrapper=True, forceinline=True, **_OPTIONS)(function)
