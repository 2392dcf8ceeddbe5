"""The `uttt` command. Each module in `commands` is one subcommand."""

import argparse
import importlib
import os
import pkgutil
import sys
from collections.abc import Sequence
from typing import NoReturn

from bot.cli import commands
from bot.cli.arguments import UsageError
from bot.errors import StartupError, TryAgainError
from bot.version import release
from uttt import MoveError, RulesError

BAD_INPUT = 2
TRY_AGAIN = 75  # EX_TEMPFAIL
INTERRUPTED = 130


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message} (see `{self.prog} --help`)")


def main(argv: Sequence[str] | None = None) -> int:
    """Run one subcommand. Bad input exits 2 with one line on standard error."""
    # Only the baking of a network uses numpy's threads. On busy cores they make it six times as slow.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    parser = _Parser(prog="uttt", description="Ultimate Tic-Tac-Toe: a Discord bot and its engine.")
    parser.add_argument("--version", action="version", version=f"uttt {release()}")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for found in pkgutil.iter_modules(commands.__path__):
        module = importlib.import_module(f"{commands.__name__}.{found.name}")
        subparser = subparsers.add_parser(found.name, help=module.HELP, description=module.HELP)
        module.configure(subparser)
        subparser.set_defaults(run=module.run)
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
