"""Standard input, a line at a time, for the subcommands that speak a protocol."""

import sys
from collections.abc import Iterator

from bot.cli.arguments import UsageError

MAX_LINE_BYTES = 10_000  # a whole game takes 243


def input_lines() -> Iterator[str]:
    """Each line as it arrives, with no byte-order mark. Bytes that are not UTF-8 become U+FFFD."""
    while line := sys.stdin.buffer.readline(MAX_LINE_BYTES + 1):
        if len(line) > MAX_LINE_BYTES:
            raise UsageError(f"a line of input is longer than {MAX_LINE_BYTES} bytes")
        yield line.decode("utf-8-sig", errors="replace").strip()
