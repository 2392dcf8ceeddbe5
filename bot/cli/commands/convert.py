"""`uttt convert`: a record in any notation in, ours out."""

import argparse

from bot.cli.records import FILE_HELP, RULES_HELP, read_file
from uttt.record import write_record

HELP = "Print a game record, in any notation that is known here, as our own."


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help=FILE_HELP)
    parser.add_argument("--rules", help=RULES_HELP)


def run(args: argparse.Namespace) -> None:
    record = read_file(args.file, args.rules)
    print(write_record(record.game, result=record.result))
