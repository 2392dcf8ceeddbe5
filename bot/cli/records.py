"""The game record that `uttt review`, `uttt replay` and `uttt convert` are given."""

import sys
from pathlib import Path

from bot.cli.arguments import UsageError
from uttt import Rules
from uttt.record import MAX_RECORD_BYTES, OURS, Record, RecordError, parse_record

FILE_HELP = "a game record, or - for standard input"
RULES_HELP = "for a record that names none: standard (the default), orlin, crazy, codingame, or options"


def read_file(file: str, rules: str | None) -> Record:
    """The record in `file`. How it was read goes to standard error, unless it was plainly ours."""
    chosen = None if rules is None else Rules.parse(rules)
    try:
        record = parse_record(_start_of(file), chosen)
    except OSError as error:
        raise UsageError(f"cannot read {file!r}: {error.strerror}") from error
    except RecordError as error:
        raise UsageError(str(error)) from error
    if record.notation is not OURS:
        first = record.game.moves[0]
        example = f"{record.notation.write(first)} is our {first}"
        print(f"uttt: read in the notation {record.notation.name}, where {example}", file=sys.stderr)
    if record.skipped:
        print(f"uttt: left out of the game: {', '.join(record.skipped)}", file=sys.stderr)
    return record


def _start_of(file: str) -> bytes:
    """No more is read than shows a file to be too large."""
    if file == "-":
        return sys.stdin.buffer.read(MAX_RECORD_BYTES + 1)
    with Path(file).open("rb") as source:
        return source.read(MAX_RECORD_BYTES + 1)
