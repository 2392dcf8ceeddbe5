"""Reading a game record, and `uttt show`, `uttt convert` and `uttt replay`."""

import argparse
import json
import sys
from pathlib import Path

from bot.cli.arguments import RULES, argument, flag, subcommand
from bot.cli.terminal import reporting_errors_of
from bot.errors import UsageError
from uttt import Game, Position, Rules
from uttt.record import MAX_RECORD_BYTES, OURS, Record, RecordError, parse_record, write_record

FILE_HELP = "a game record, or - for standard input"
RECORD_RULES = argument(
    "--rules", "for a record that names none: standard (the default), orlin, crazy, codingame, or options"
)


def read_file(file: str, rules: str | None) -> Record:
    """The record in `file`. How it was read goes to standard error, unless it was plainly ours."""
    chosen = None if rules is None else Rules.parse(rules)
    try:
        with reporting_errors_of("read", file):
            record = parse_record(_start_of(file), chosen)
    except RecordError as error:
        raise UsageError(str(error)) from error
    if record.notation is not OURS:
        first = record.game.moves[0]
        example = f"{record.notation.write(first)} is our {first}"
        print(f"uttt: read in the notation {record.notation.name}, where {example}", file=sys.stderr)
    if record.skipped:
        print(f"uttt: left out of the game: {', '.join(record.skipped)}", file=sys.stderr)
    return record


def _start_of(file: str) -> bytes:
    """No more is read than shows a file to be too large."""
    if file == "-":
        return sys.stdin.buffer.read(MAX_RECORD_BYTES + 1)
    with Path(file).open("rb") as source:
        return source.read(MAX_RECORD_BYTES + 1)


@subcommand(
    "Print or draw the position after some moves.",
    argument("moves", 'the moves so far, such as "55 51"; "" for the start', metavar="MOVES"),
    argument("--png", "draw the position into this file", metavar="FILE"),
    flag("--json", "print turn, legal, boards and result as JSON"),
    RULES,
)
def show(args: argparse.Namespace) -> None:
    from rendering import describe, render_board, text_board

    position = Game.from_moves(args.moves, args.rules).position
    if args.png is not None:
        picture = render_board(position)
        with reporting_errors_of("write", args.png):
            Path(args.png).write_bytes(picture)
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


@subcommand(
    "Print a game record, in any notation that is known here, as our own.",
    argument("file", FILE_HELP, metavar="FILE"),
    RECORD_RULES,
)
def convert(args: argparse.Namespace) -> None:
    record = read_file(args.file, args.rules)
    print(write_record(record.game, result=record.result))


@subcommand(
    "Draw a game record as an animated GIF.",
    argument("file", FILE_HELP, metavar="FILE"),
    argument("--gif", "the file to write", metavar="OUT", type=Path, required=True),
    RECORD_RULES,
)
def replay(args: argparse.Namespace) -> None:
    game = read_file(args.file, args.rules).game
    from rendering import render_replay

    with reporting_errors_of("write", args.gif):
        if args.file != "-" and args.gif.exists() and args.gif.samefile(args.file):
            raise UsageError("--gif names the record itself; choose another file")
        args.gif.write_bytes(render_replay(game))
