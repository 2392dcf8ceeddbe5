"""`uttt run`."""

import argparse

HELP = "Run the bot. Needs DISCORD_TOKEN, in the environment or in .env."


def configure(parser: argparse.ArgumentParser) -> None:
    """Its settings come from the environment."""


def run(args: argparse.Namespace) -> None:
    from bot.cli.launch import launch

    launch()
