"""Arguments that several subcommands share."""

import argparse
from collections.abc import Callable


class UsageError(Exception):
    """Bad input, which the command reports in one line."""


def add_rules(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--rules",
        default="standard",
        help="standard (the default), orlin, crazy, codingame, or options such as won=open,goal=3",
    )


def whole_number(least: int, most: int) -> Callable[[str], int]:
    """An argument type for a whole number within bounds."""

    def read(text: str) -> int:
        try:
            number = int(text)
        except ValueError:
            number = least - 1
        if not least <= number <= most:
            raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from {least} to {most}")
        return number

    return read
