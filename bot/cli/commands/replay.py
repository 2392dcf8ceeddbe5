"""`uttt replay`: animate a game record."""

import argparse
import sys
from pathlib import Path

from bot.cli.arguments import UsageError
from uttt import Game, Rules
from uttt.record import MAX_RECORD_BYTES, RecordError, read_record

HELP = "Draw a game record as an animated GIF."
FILE_HELP = "a game record, or - for standard input"
RULES_HELP = "for a record that names none: standard (the default), orlin, crazy, codingame, or options"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help=FILE_HELP)
    parser.add_argument("--gif", metavar="OUT", type=Path, required=True, help="the file to write")
    parser.add_argument("--rules", help=RULES_HELP)


def run(args: argparse.Namespace) -> None:
    game = read_game(args.file, args.rules)
    from rendering import render_replay

    try:
        if args.file != "-" and args.gif.exists() and args.gif.samefile(args.file):
            raise UsageError("--gif names the record itself; choose another file")
        args.gif.write_bytes(render_replay(game))
    except OSError as error:
        raise UsageError(f"cannot write {str(args.gif)!r}: {error.strerror}") from error


def read_game(file: str, rules: str | None) -> Game:
    """The game in `file`, of which no more is read than shows it to be too large."""
    chosen = None if rules is None else Rules.parse(rules)
    try:
        if file == "-":
            return read_record(sys.stdin.buffer.read(MAX_RECORD_BYTES + 1), chosen)
        with Path(file).open("rb") as source:
            return read_record(source.read(MAX_RECORD_BYTES + 1), chosen)
    except OSError as error:
        raise UsageError(f"cannot read {file!r}: {error.strerror}") from error
    except RecordError as error:
        raise UsageError(str(error)) from error
