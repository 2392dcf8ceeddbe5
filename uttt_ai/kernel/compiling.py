"""How kernels are compiled, and loaded from the cache."""

import hashlib
import pickle
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba
from numba.core import serialize
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult

from uttt_ai.kernel import cache

# Kernels allocate nothing, so they need no reference counts (`_nrt`), and never divide by zero.
_OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


class _Cache(NullCache):  # type: ignore[misc]
    """One file with a checksum for each kernel and processor.

    numba's own cache would run garbled machine code. Before it loads a kernel it also imports all
    that it can compile, which takes 35 MB.
    """

    def __init__(self, folder: Path, name: str) -> None:
        self._folder, self._name = folder, name

    def load_overload(self, signature: Any, context: Any) -> Any:
        data = cache.read(self._file(signature, context.codegen()))
        return None if data is None else CompileResult._rebuild(context, *pickle.loads(data))

    def save_overload(self, signature: Any, kernel: Any) -> None:
        # Such a global is an address, which means nothing in the next process.
        if not kernel.library.has_dynamic_globals:
            cache.write(self._file(signature, kernel.codegen), serialize.dumps(kernel._reduce()))

    def _file(self, signature: Any, codegen: Any) -> Path:
        made_for = repr((signature, codegen.magic_tuple(), sys.implementation.cache_tag))
        digest = hashlib.sha256(made_for.encode()).hexdigest()
        return self._folder / f"{self._name}-{digest[:16]}{cache.KERNEL}"


def entry(function: Callable[..., Any]) -> Any:
    """Compile a kernel that Python calls, and keep it on disk."""
    kernel = numba.njit(**_OPTIONS)(function)
    if folder := cache.cache_folder():
        kernel._cache = _Cache(folder, f"{function.__module__.rpartition('.')[2]}.{function.__name__}")
    return kernel


def inner(function: Callable[..., Any]) -> Any:
    """Compile a kernel that only other kernels call."""
    return numba.njit(no_cpython_wrapper=True, **_OPTIONS)(function)


def inline(function: Callable[..., Any]) -> Any:
    """Compile a kernel into each kernel that calls it."""
    return numba.njit(no_cpython_wrapper=True, forceinline=True, **_OPTIONS)(function)
