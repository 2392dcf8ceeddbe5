"""Arguments of the subcommands that search."""

import argparse
import math
from collections.abc import Callable

from bot.cli.arguments import whole_number
from uttt_ai.levels import LEVELS, ORLIN, Level, find_level

MAX_MOVETIME_MS = 3_600_000
MAX_THREADS = 64
LEVEL_NAMES = ", ".join([*LEVELS, ORLIN.name])

milliseconds = whole_number(1, MAX_MOVETIME_MS)
thread_count = whole_number(1, MAX_THREADS)


def level_name(text: str) -> Level:
    try:
        return find_level(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def number_between(least: float, most: float) -> Callable[[str], float]:
    """An argument type for any number within bounds."""

    def read(text: str) -> float:
        try:
            number = float(text)
        except ValueError:
            number = math.nan
        if not least <= number <= most:
            raise argparse.ArgumentTypeError(f"{text!r} is not a number from {least:g} to {most:g}")
        return number

    return read


def add_search(parser: argparse.ArgumentParser, *, movetime_ms: int) -> None:
    """Add `--movetime`, `--level` and `--threads`."""
    parser.add_argument(
        "--movetime",
        type=milliseconds,
        default=movetime_ms,
        metavar="MS",
        help="the most time for a move (default: %(default)s)",
    )
    parser.add_argument(
        "--level", type=level_name, default="max", metavar="NAME", help=f"one of {LEVEL_NAMES} (default: max)"
    )
    parser.add_argument(
        "--threads", type=thread_count, default=1, metavar="N", help="for level max (default: 1)"
    )
