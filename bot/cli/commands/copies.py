"""`uttt backup`, `uttt restore` and `uttt migrate`."""

import argparse
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from bot.cli.arguments import argument, subcommand
from bot.errors import StartupError


@subcommand(
    "Copy the database to a new SQLite file. Safe while the bot runs.",
    argument("file", "default: one more of the daily backups", metavar="FILE", type=Path, nargs="?"),
)
def backup(args: argparse.Namespace) -> None:
    from bot.cli.copying import report, run_copy
    from bot.settings import load_settings
    from bot.storage import backups, copying, engines

    settings = load_settings()
    stem = backups.stem_of(source := engines.url_of(settings.database))
    file = args.file.expanduser() if args.file else backups.name_for(stem, "daily", datetime.now(UTC))
    report(source, file, run_copy(source, file, partial(copying.back_up, source, file), backing_up=True))
    if settings.backups and not args.file:
        backups.rotate(stem, file, settings.backups)


@subcommand(
    "Put a backup in the place of the SQLite database, and keep what it replaces. Stop the bot first.",
    argument("file", "default: the newest backup", metavar="FILE", type=Path, nargs="?"),
)
def restore(args: argparse.Namespace) -> None:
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


@subcommand(
    "Copy the database into an empty one, such as PostgreSQL, and verify it. Stop the bot first.",
    argument("--to", "a postgresql:// URL, or a file", required=True, metavar="URL"),
    argument("--from", "a backup to restore; default: UTTT_DATABASE", dest="source", metavar="FILE"),
)
def migrate(args: argparse.Namespace) -> None:
    from bot.cli.copying import report, run_copy
    from bot.settings import load_settings
    from bot.storage import copying, engines

    source, target = engines.url_of(args.source or load_settings().database), engines.url_of(args.to)
    name = engines.name_of(target)
    report(source, name, run_copy(source, name, partial(copying.copy, source, target)))
    print("Set UTTT_DATABASE to the new database, and start the bot.")
