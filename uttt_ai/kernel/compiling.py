"""How kernels are compiled, and loaded from the cache."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba
from numba.core.caching import FunctionCache

from uttt_ai.kernel.cache import READY, cache_folder

# Kernels allocate nothing, so they need no reference counts (`_nrt`), and never divide by zero.
_OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


class _Cache(FunctionCache):  # type: ignore[misc]
    def load_overload(self, *arguments: Any) -> Any:
        """A damaged file counts as a missing one, so the kernel is compiled again."""
        try:
            # numba's own method first imports all that it can compile, and compiles its reference
            # counting. That takes 35 MB, and no kernel needs either in order to run.
            kernel = self._load_overload(*arguments)
        except Exception:  # unpickling can raise anything
            self.flush()
            kernel = None
        if kernel is None:
            (Path(self.cache_path).parent / READY).unlink(missing_ok=True)
        return kernel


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
