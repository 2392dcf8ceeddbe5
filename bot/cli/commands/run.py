"""`uttt run`."""

import argparse

HELP = "Run the bot. Needs DISCORD_TOKEN, in the environment or in .env."


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--adopt", action="store_true", help="take over a database that another Discord application has used"
    )


def run(args: argparse.Namespace) -> None:
    from bot.cli.launch import launch

    launch(adopt=args.adopt)
