"""The `uttt` command."""

import argparse
import os
import sys
import textwrap
from collections.abc import Sequence
from typing import NoReturn

from bot import release
from bot.errors import StartupError, TryAgainError, UsageError
from uttt import MoveError, RulesError

BAD_INPUT = 2
TRY_AGAIN = 75  # EX_TEMPFAIL
INTERRUPTED = 130


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message} (see `{self.prog} --help`)")


def main(argv: Sequence[str] | None = None) -> int:
    # Only the baking of a network uses numpy's threads. On busy cores they make it six times as slow.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from bot.cli.commands import GROUPS  # which imports numpy

    parser = Parser(
        prog="uttt",
        description="Ultimate Tic-Tac-Toe: a Discord bot and its engine.",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"uttt {release()}")
    # argparse has only one list of subcommands, so the groups are written out below it.
    subparsers = parser.add_subparsers(metavar="COMMAND", required=True, help="one of those below")
    lines = []
    for group, commands in GROUPS.items():
        lines.append(f"\n{group}:")
        for name, help_, arguments, run in commands:
            lines.append(textwrap.fill(help_, 80, initial_indent=f"  {name:9}", subsequent_indent=" " * 11))
            (subparser := subparsers.add_parser(name, description=help_)).set_defaults(run=run)
            for add in arguments:
                add(subparser)
    parser.epilog = "\n".join(lines).lstrip()
    return run_parser(parser, argv)


def run_parser(parser: Parser, argv: Sequence[str] | None) -> int:
    """Call the `run` that the arguments choose. Bad input exits 2 with one line on standard error."""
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
