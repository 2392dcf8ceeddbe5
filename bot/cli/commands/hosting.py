"""`uttt setup`, `uttt run`, `uttt demo` and `uttt doctor`."""

import argparse
import sys
from importlib.util import find_spec

from bot.cli.arguments import argument, flag, number_between, subcommand
from bot.errors import UsageError


@subcommand("Ask for the bot's token, save it in .env, and set up its application on Discord.")
def setup(args: argparse.Namespace) -> int:
    try:
        from bot.cli.setup import confirm, set_up

        is_whole = set_up()
        starts = confirm("Start the bot now?", default=True)
    except KeyboardInterrupt:
        print("\nuttt: stopped. Running `uttt setup` again is safe.", file=sys.stderr)
        raise
    if starts:
        from bot.cli.launch import launch
        from uttt_ai.libraries import release_libraries

        release_libraries()  # so that a small host has room for the compiler beside this process
        launch()
        return 0
    print("`uttt run` starts it, in this folder.")
    return 0 if is_whole else 1


@subcommand(
    "Run the bot. Needs `uttt setup` first, or the variable DISCORD_TOKEN.",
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


@subcommand(
    "Check the settings, the database and the engine, without changing anything.",
    flag("--online", "also ask Discord about the token, the application, its commands and its emojis"),
)
def doctor(args: argparse.Namespace) -> int:
    from bot.cli.doctor import examine

    healthy = True
    for name, ok, finding in examine(online=args.online):
        print(f"{'ok  ' if ok else 'FAIL'} {name}: {finding}", flush=True)
        healthy &= ok
    return 0 if healthy else 1
