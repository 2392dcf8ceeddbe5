"""`uttt backup`."""

import argparse
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

HELP = "Copy the database to a new SQLite file. Safe while the bot runs."


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", type=Path, nargs="?", help="default: one more of the daily backups"
    )


def run(args: argparse.Namespace) -> None:
    from bot.cli.copying import report, run_copy
    from bot.settings import load_settings
    from bot.storage import backups, copying, engines

    settings = load_settings()
    stem = backups.stem_of(source := engines.url_of(settings.database))
    file = args.file.expanduser() if args.file else backups.name_for(stem, "daily", datetime.now(UTC))
    report(source, file, run_copy(source, file, partial(copying.back_up, source, file), backing_up=True))
    if settings.backups and not args.file:
        backups.rotate(stem, file, settings.backups)
