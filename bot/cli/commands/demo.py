"""`uttt demo`."""

import argparse
from importlib.util import find_spec

from bot.cli.arguments import UsageError, whole_number

HELP = "Run the real bot against a simulated Discord, in your browser. Needs no token."


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--dm", action="store_true", help="a DM with the bot, not two people in a channel")
    parser.add_argument("--port", type=whole_number(0, 65535), default=0, help="default: any free port")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")


def run(args: argparse.Namespace) -> None:
    if not all(map(find_spec, ("simcord", "linkify_it"))):
        raise UsageError('the demo needs its extra. In the project\'s folder, run: pip install ".[demo]"')
    from bot.cli.demo import demo

    demo(dm=args.dm, port=args.port, browser=not args.no_browser)
