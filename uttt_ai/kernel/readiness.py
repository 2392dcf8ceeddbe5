"""Whether the kernels that play needs will load from a cache, told without the 60 MB of numba and LLVM."""

import hashlib
import os
import platform
import re
import sys
from contextlib import suppress
from pathlib import Path

from uttt_ai.kernel import cache

READY = "ready"  # a file that says what the folder held, and on which machine, when the kernels last loaded
_CPU_INFO = Path("/proc/cpuinfo")
# The lines that name a processor and its instructions, on x86, ARM and RISC-V. Others, such as speed, vary.
_CPU_LINES = re.compile(rb"^(?:vendor_id|cpu family|model|flags|Features|CPU |isa|uarch).*", re.MULTILINE)
_NUMBA_TARGET = ("NUMBA_CPU_NAME", "NUMBA_CPU_FEATURES", "NUMBA_ENABLE_AVX")


def mark_ready(folder: Path) -> None:
    cache.write(folder / READY, _fingerprint(folder))


def is_ready(folder: Path) -> bool:
    """Whether the kernels' files and the machine are as they were at `mark_ready`."""
    return cache.read(folder / READY) == _fingerprint(folder)


def _fingerprint(folder: Path) -> bytes:
    digest = hashlib.sha256(repr(_machine()).encode())
    for file in sorted(folder.glob(f"*{cache.KERNEL}")):
        digest.update(file.name.encode() + (cache.read(file) or b""))
    return digest.digest()


def _machine() -> tuple[object, ...]:
    target = [os.environ.get(name) for name in _NUMBA_TARGET]
    return sys.implementation.cache_tag, sys.platform, platform.machine(), _processor(), target


def _processor() -> object:
    with suppress(OSError):
        return sorted(set(_CPU_LINES.findall(_CPU_INFO.read_bytes())))
    return platform.processor()
