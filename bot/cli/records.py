"""The game record that `uttt review` and `uttt replay` are given."""

import sys
from pathlib import Path

from bot.cli.arguments import UsageError
from uttt import Game, Rules
from uttt.record import MAX_RECORD_BYTES, RecordError, read_record

FILE_HELP = "a game record, or - for standard input"
RULES_HELP = "for a record that names none: standard (the default), orlin, crazy, codingame, or options"


def read_game(file: str, rules: str | None) -> Game:
    """The game in `file`, of which no more is read than shows it to be too large."""
    chosen = None if rules is None else Rules.parse(rules)
    try:
        if file == "-":
            return read_record(sys.stdin.buffer.read(MAX_RECORD_BYTES + 1), chosen)
        with Path(file).open("rb") as source:
            return read_record(source.read(MAX_RECORD_BYTES + 1), chosen)
    except OSError as error:
        raise UsageError(f"cannot read {file!r}: {error.strerror}") from error
    except RecordError as error:
        raise UsageError(str(error)) from error
