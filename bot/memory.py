"""Keeping the process small, where the system allows it."""

import ctypes
import platform

# The numbers of glibc's `mallopt`.
_TRIM_THRESHOLD, _MMAP_THRESHOLD, _ARENA_MAX = -1, -3, -8
_LARGE = 2 << 20  # bytes; a board's pictures are smaller, so that a move needs no new pages


def return_what_is_freed() -> None:
    """Call this early, before other threads have allocated much.

    By itself, glibc keeps a heap for each thread, and once a large block has been freed, it keeps those too.
    """
    if platform.libc_ver()[0] == "glibc":
        for option, value in ((_ARENA_MAX, 1), (_MMAP_THRESHOLD, _LARGE), (_TRIM_THRESHOLD, 2 * _LARGE)):
            ctypes.CDLL(None).mallopt(option, value)
