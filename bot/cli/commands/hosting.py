"""`uttt run`, `uttt demo` and `uttt doctor`."""

import argparse
from importlib.util import find_spec

from bot.cli.arguments import argument, flag, number_between, subcommand
from bot.errors import UsageError


@subcommand(
    "Run the bot. Needs DISCORD_TOKEN, in the environment or in .env.",
    flag("--adopt", "take over a database that another Discord application has used"),
)
def run(args: argparse.Namespace) -> None:
    from bot.cli.launch import launch

    launch(adopt=args.adopt)


@subcommand(
    "Run the real bot against a simulated Discord, in your browser. Needs no token.",
    flag("--dm", "a DM with the bot, not two people in a channel"),
    argument("--port", "default: any free port", type=number_between(0, 65535), default=0),
    flag("--no-browser", "only print the address"),
)
def demo(args: argparse.Namespace) -> None:
    if not all(map(find_spec, ("simcord", "linkify_it"))):
        raise UsageError('the demo needs its extra. In the project\'s folder, run: pip install ".[demo]"')
    from bot.cli.demo import run_demo

    run_demo(dm=args.dm, port=args.port, browser=not args.no_browser)


@subcommand("Check the settings, the database and the engine, without changing anything or going online.")
def doctor(args: argparse.Namespace) -> int:
    from bot.cli.doctor import examine

    healthy = True
    for name, ok, finding in examine():
        print(f"{'ok  ' if ok else 'FAIL'} {name}: {finding}", flush=True)
        healthy &= ok
    return 0 if healthy else 1
