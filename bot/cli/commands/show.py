"""`uttt show`: print or draw a position."""

import argparse
import json
from pathlib import Path

from bot.cli.arguments import UsageError, add_rules
from uttt import Game, Position

HELP = "Print or draw the position after some moves."


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("moves", metavar="MOVES", help='the moves so far, such as "55 51"; "" for the start')
    parser.add_argument("--png", metavar="FILE", help="draw the position into this file")
    parser.add_argument("--json", action="store_true", help="print turn, legal, boards and result as JSON")
    add_rules(parser)


def run(args: argparse.Namespace) -> None:
    from rendering import describe, render_board, text_board

    position = Game.from_moves(args.moves, args.rules).position
    if args.png is not None:
        picture = render_board(position)
        try:
            Path(args.png).write_bytes(picture)
        except OSError as error:
            raise UsageError(f"cannot write {args.png!r}: {error.strerror}") from error
    if args.json:
        print(json.dumps(_facts(position)))
    elif args.png is None:
        print(text_board(position), describe(position), sep="\n\n")


def _facts(position: Position) -> dict[str, object]:
    outcome = position.outcome
    return {
        "turn": position.turn,
        "legal": [int(move) for move in position.legal_moves],
        "boards": position.boards,
        "result": (outcome.winner or "draw") if outcome else None,
    }
