"""`uttt replay`: animate a game record."""

import argparse
from pathlib import Path

from bot.cli.arguments import UsageError
from bot.cli.records import FILE_HELP, RULES_HELP, read_file

HELP = "Draw a game record as an animated GIF."


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help=FILE_HELP)
    parser.add_argument("--gif", metavar="OUT", type=Path, required=True, help="the file to write")
    parser.add_argument("--rules", help=RULES_HELP)


def run(args: argparse.Namespace) -> None:
    game = read_file(args.file, args.rules).game
    from rendering import render_replay

    try:
        if args.file != "-" and args.gif.exists() and args.gif.samefile(args.file):
            raise UsageError("--gif names the record itself; choose another file")
        args.gif.write_bytes(render_replay(game))
    except OSError as error:
        raise UsageError(f"cannot write {str(args.gif)!r}: {error.strerror}") from error
