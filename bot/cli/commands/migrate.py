"""`uttt migrate`."""

import argparse

HELP = "Copy the database into an empty one, such as PostgreSQL, and verify it. Stop the bot first."


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--to", required=True, metavar="URL", help="a postgresql:// URL, or a file")
    parser.add_argument(
        "--from", dest="source", metavar="FILE", help="a backup to restore; default: UTTT_DATABASE"
    )


def run(args: argparse.Namespace) -> None:
    from bot.cli.copying import copy_the_database
    from bot.storage import copying, engines

    target = engines.url_of(args.to)
    copy_the_database(
        lambda source, progress: copying.copy(source, target, progress), engines.name_of(target), args.source
    )
    print("Set UTTT_DATABASE to the new database, and start the bot.")
