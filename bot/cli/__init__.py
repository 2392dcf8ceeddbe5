"""The `uttt` command. Each module in `commands` is one subcommand."""

import argparse
import importlib
import os
import sys
import textwrap
from collections.abc import Sequence
from typing import NoReturn

from bot.cli.arguments import UsageError
from bot.errors import StartupError, TryAgainError
from bot.version import release
from uttt import MoveError, RulesError

BAD_INPUT = 2
TRY_AGAIN = 75  # EX_TEMPFAIL
INTERRUPTED = 130
COMMANDS = {
    "To run the bot": ("run", "demo", "doctor", "backup", "restore", "migrate"),
    "For game records": ("show", "review", "replay", "convert"),
    "The engine's tools": ("analyze", "engine", "arena", "perft", "puzzles", "train"),
}


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message} (see `{self.prog} --help`)")


def main(argv: Sequence[str] | None = None) -> int:
    parser = Parser(
        prog="uttt",
        description="Ultimate Tic-Tac-Toe: a Discord bot and its engine.",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"uttt {release()}")
    # argparse has only one list of subcommands, so the groups are written out below it.
    subparsers = parser.add_subparsers(metavar="COMMAND", required=True, help="one of those below")
    lines = []
    for group, names in COMMANDS.items():
        lines.append(f"\n{group}:")
        for name in names:
            module = importlib.import_module(f"bot.cli.commands.{name}")
            lines.append(
                textwrap.fill(module.HELP, 80, initial_indent=f"  {name:9}", subsequent_indent=" " * 11)
            )
            module.configure(subparser := subparsers.add_parser(name, description=module.HELP))
            subparser.set_defaults(run=module.run)
    parser.epilog = "\n".join(lines).lstrip()
    return run_parser(parser, argv)


def run_parser(parser: Parser, argv: Sequence[str] | None) -> int:
    """Call the `run` that the arguments choose. Bad input exits 2 with one line on standard error."""
    # Only the baking of a network uses numpy's threads. On busy cores they make it six times as slow.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        args = parser.parse_args(argv)
        return int(args.run(args) or 0)
    except (UsageError, StartupError, MoveError, RulesError) as error:
        print("uttt:", " ".join(str(error).splitlines()), file=sys.stderr)
        return TRY_AGAIN if isinstance(error, TryAgainError) else BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # The reader left, as `head` does. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
