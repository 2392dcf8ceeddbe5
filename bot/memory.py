"""Keeping the process small, where the system allows it."""

import ctypes
import mmap
import platform
import re
import sys
from pathlib import Path

# The numbers of glibc's `mallopt`.
_TRIM_THRESHOLD, _MMAP_THRESHOLD, _ARENA_MAX = -1, -3, -8
_LARGE = 2 << 20  # bytes; a board's pictures are smaller, so that a move needs no new pages
_READ_ONLY_LLVM = re.compile(rb"^(\w+)-(\w+) r-.p .*/libllvmlite\.so\n((?:\w+:.*\n)+)", re.MULTILINE)


def return_what_is_freed() -> None:
    """Call this early, before other threads have allocated much.

    By itself, glibc keeps a heap for each thread, and once a large block has been freed, it keeps those too.
    """
    if platform.libc_ver()[0] == "glibc":
        for option, value in ((_ARENA_MAX, 1), (_MMAP_THRESHOLD, _LARGE), (_TRIM_THRESHOLD, 2 * _LARGE)):
            ctypes.CDLL(None).mallopt(option, value)


def release_compiler() -> None:
    """Take LLVM's library out of the process's resident size, by which some hosts stop a process.

    It only loads the kernels. Should it be needed again, the system reads it back from its file.
    """
    if sys.platform == "linux" and (maps := Path("/proc/self/smaps")).exists():
        for start, end, sizes in _READ_ONLY_LLVM.findall(maps.read_bytes()):
            # The loader has written to some read-only parts, and those are not as they are in the file.
            if re.findall(rb"^(?:Anonymous|Swap): +(\d+)", sizes, re.MULTILINE) == [b"0", b"0"]:
                address, length = int(start, 16), int(end, 16) - int(start, 16)
                ctypes.CDLL(None).madvise(
                    ctypes.c_void_p(address), ctypes.c_size_t(length), mmap.MADV_DONTNEED
                )
