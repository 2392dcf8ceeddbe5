"""`uttt perft`: count move sequences with the search kernel."""

import argparse

from bot.cli.arguments import add_rules, whole_number
from uttt import Game

HELP = "Count the legal sequences of DEPTH moves, under each first move and then in all."
MAX_DEPTH = 81


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("depth", type=whole_number(0, MAX_DEPTH), metavar="DEPTH")
    parser.add_argument(
        "moves", nargs="?", default="", metavar="MOVES", help='the game so far, such as "55 51"'
    )
    add_rules(parser)


def run(args: argparse.Namespace) -> None:
    position = Game.from_moves(args.moves, args.rules).position
    from bot.cli.progress import progress_bar
    from uttt_ai.perft import count_by_move

    with progress_bar() as show:
        counts = count_by_move(position, args.depth, show) if args.depth else {}
    for move, count in counts.items():
        print(f"{move}: {count}")
    print(sum(counts.values()) if args.depth else 1)
