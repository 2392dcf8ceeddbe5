"""Measure the search, the pictures and whole moves, each beside its baseline."""

import argparse
import os
import sys
from collections.abc import Sequence

from bot.cli import Parser, run_parser
from bot.errors import UsageError

USUAL = ("search", "render", "load")
LONG = (
    "trips",
    "queue",
    "memory",
    "history",
    "ratings",
    "veteran",
    "kills",
    "taps",
    "chat",
    "restart",
    "events",
    "votes",
    "day",
)


def main(argv: Sequence[str] | None = None) -> int:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as `uttt` does, before numpy is imported
    from bot.cli.arguments import number_between

    parser = Parser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument(
        "parts", nargs="*", metavar="PART", help=f"by default {', '.join(USUAL)}; also {', '.join(LONG)}"
    )
    parser.add_argument(
        "--games",
        type=number_between(20, 10**7),
        help="running games; for history, ratings and veteran, stored games; for events, arena games",
    )
    parser.add_argument(
        "--moves", type=number_between(20, 10**8), help="moves to make; for taps and chat, the most in a game"
    )
    parser.add_argument(
        "--database", metavar="URL", help="for load and trips: an empty PostgreSQL database, to fill"
    )
    parser.add_argument(
        "--delay",
        metavar="MS",
        type=number_between(0, 1000),
        help="for load: add this to each round trip to --database",
    )
    parser.add_argument("--kills", type=number_between(1, 10**5), default=200, help="default: 200")
    parser.set_defaults(run=run)
    return run_parser(parser, argv)


def run(args: argparse.Namespace) -> int:
    for part in args.parts:
        if part not in USUAL + LONG:
            raise UsageError(f"there is no benchmark {part!r}; use {', '.join(USUAL + LONG)}")
    from benchmarks.report import Report

    report = Report(args.games, args.moves, args.kills, args.database, args.delay)
    for part in args.parts or USUAL:
        report.run(part)
    return int(report.failed)


if __name__ == "__main__":
    sys.exit(main())
