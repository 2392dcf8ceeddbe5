"""`uttt restore`."""

import argparse
from functools import partial
from pathlib import Path

from bot.errors import StartupError

HELP = "Put a backup in the place of the SQLite database, and keep what it replaces. Stop the bot first."


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, nargs="?", help="default: the newest backup")


def run(args: argparse.Namespace) -> None:
    from bot.cli.copying import run_copy
    from bot.settings import load_settings
    from bot.storage import backups, engines

    settings = load_settings()
    if not (file := engines.file_of(engines.url_of(settings.database))):
        raise StartupError("restore PostgreSQL into an empty database: `uttt migrate --from FILE --to URL`")
    if not (found := [args.file.expanduser()] if args.file else backups.listed(file, "*")):
        raise StartupError(f"there is no backup beside {file}. Name one: `uttt restore FILE`")
    backup = found[-1]
    games, kept = run_copy(engines.url_of(str(backup)), file, partial(backups.restore, backup, file))
    print(f"Restored {backup} to {file}, and verified it: {games:,} games.")
    if kept:
        days = settings.days_to_keep_copies
        print(
            f"What it replaced is now {kept}. The bot deletes that after {days} days, unless you rename it."
        )
