"""`uttt migrate`."""

import argparse
from functools import partial

HELP = "Copy the database into an empty one, such as PostgreSQL, and verify it. Stop the bot first."


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--to", required=True, metavar="URL", help="a postgresql:// URL, or a file")
    parser.add_argument(
        "--from", dest="source", metavar="FILE", help="a backup to restore; default: UTTT_DATABASE"
    )


def run(args: argparse.Namespace) -> None:
    from bot.cli.copying import report, run_copy
    from bot.settings import load_settings
    from bot.storage import copying, engines

    source, target = engines.url_of(args.source or load_settings().database), engines.url_of(args.to)
    name = engines.name_of(target)
    report(source, name, run_copy(source, name, partial(copying.copy, source, target)))
    print("Set UTTT_DATABASE to the new database, and start the bot.")
