"""Giving back the pages of shared libraries, which count in the size by which some hosts stop a process."""

import ctypes
import mmap
import re
import sys
from pathlib import Path

_MAPS = Path("/proc/self/smaps")
_READ_ONLY_LIBRARY = re.compile(rb"^(\w+)-(\w+) r-.p .*\.so[.\d]*\n((?:\w+:.*\n)+)", re.MULTILINE)


def release_libraries() -> None:
    """Most of a library's code runs once. Linux reads back from its file whatever is needed again."""
    if sys.platform == "linux" and _MAPS.exists():
        advise = ctypes.CDLL(None).madvise
        # A library that another thread is loading starts as one read-only range, which then gets its data.
        for start, end in _unchanged_ranges() & _unchanged_ranges():
            advise(ctypes.c_void_p(start), ctypes.c_size_t(end - start), mmap.MADV_DONTNEED)


def _unchanged_ranges() -> set[tuple[int, int]]:
    """The loader has written to some read-only parts, and those are not as they are in the file."""
    return {
        (int(start, 16), int(end, 16))
        for start, end, sizes in _READ_ONLY_LIBRARY.findall(_MAPS.read_bytes())
        if re.findall(rb"^(?:Anonymous|Swap): +(\d+)", sizes, re.MULTILINE) == [b"0", b"0"]
    }
