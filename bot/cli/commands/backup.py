"""`uttt backup`."""

import argparse
from pathlib import Path

HELP = "Copy the database to a new SQLite file. Safe while the bot runs."


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path)


def run(args: argparse.Namespace) -> None:
    from bot.cli.copying import copy_the_database
    from bot.storage.copying import back_up

    file = args.file.expanduser()
    copy_the_database(lambda source, progress: back_up(source, file, progress), str(file))
