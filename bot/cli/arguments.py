"""Declaring a subcommand, and the arguments that several share."""

import argparse
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

from uttt_ai.levels import LEVELS, ORLIN, Level, find_level

N = TypeVar("N", int, float)
Run = Callable[[argparse.Namespace], int | None]
Argument = Callable[[Any], object]  # it adds itself to a parser, or to a group of one's arguments

MAX_THREADS = 64
LEVEL_NAMES = ", ".join([*LEVELS, ORLIN.name])


class Subcommand(NamedTuple):
    name: str
    help: str
    arguments: tuple[Argument, ...]
    run: Run


def subcommand(help_: str, *arguments: Argument) -> Callable[[Run], Subcommand]:
    """Make a function the subcommand of its name. It returns the exit status, or None for success."""
    return lambda run: Subcommand(run.__name__, help_, arguments, run)


def argument(name: str, help_: str | None = None, **options: Any) -> Argument:
    return lambda parser: parser.add_argument(name, help=help_, **options)


def flag(name: str, help_: str) -> Argument:
    return argument(name, help_, action="store_true")


def either(*arguments: Argument) -> Argument:
    def add(parser: argparse.ArgumentParser) -> None:
        group = parser.add_mutually_exclusive_group()
        for each in arguments:
            each(group)

    return add


def number_between(least: N, most: N) -> Callable[[str], N]:
    """Return an argument type for a number within bounds. It has to be whole if they are."""
    kind = "whole number" if isinstance(least, int) else "number"

    def read(text: str) -> N:
        with suppress(ValueError):
            if least <= (number := type(least)(text)) <= most:
                return number
        raise argparse.ArgumentTypeError(f"{text!r} is not a {kind} from {least:.12g} to {most:.12g}")

    return read


def level_name(text: str) -> Level:
    try:
        return find_level(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


milliseconds = number_between(1, 3_600_000)
thread_count = number_between(1, MAX_THREADS)
RULES = argument(
    "--rules",
    "standard (the default), orlin, crazy, codingame, or options such as won=open,goal=3",
    default="standard",
)


def search_arguments(movetime_ms: int) -> tuple[Argument, ...]:
    time = f"the most time for a move (default: {movetime_ms})"
    return (
        argument("--movetime", time, type=milliseconds, default=movetime_ms, metavar="MS"),
        argument(
            "--level", f"one of {LEVEL_NAMES} (default: max)", type=level_name, default="max", metavar="NAME"
        ),
        argument("--threads", "for level max (default: 1)", type=thread_count, default=1, metavar="N"),
        RULES,
    )
