"""Moves that stand one to a row beside other text, as in a chat or a sheet."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, pairwise
from typing import NamedTuple

from uttt.record.layouts import (
    NEARLY_A_MOVE,
    PROSE,
    PUNCTUATION,
    SLIP,
    Layout,
    has_prose,
    maybe_moves,
    with_dates_joined,
)
from uttt.record.notations import Notation
from uttt.record.words import Line

MOST_COLUMNS = 6  # of numbers, from either end of a row
MOST_ROWS = 82  # one more than a game can have, so the rest cannot matter
FEWEST_BARE_ROWS = 4  # fewer rows of numbers alone can have a legal column by chance

_JOINED_NAME = re.compile(r"(?<=[^\W\d])[:=/]|[:=/](?=[^\W\d])")


class _Row(NamedTuple):
    speaker: str  # the word before its first move
    values: list[str]  # its moves, slips and numbers


def as_columns(lines: list[Line], notation: Notation) -> Iterator[Layout]:
    """Each column that could hold the moves, if every move stands in a row beside something else."""
    # On one line, two moves with a bare word between them are more likely a list with a slip in it.
    may_be_list = len(lines) == 1 and sum(word.endswith(":") for word in lines[0]) < 2
    lines = [_cells(line, notation) for line in lines]
    names = {word for word, count in Counter(chain.from_iterable(lines)).items() if count > 1}
    lines[:1] = (with_dates_joined(line, names) for line in lines[:1])
    if len(lines) == 1:
        lines = _with_line_breaks(lines[0], notation)
    rows, others, all_have_prose, is_introduced = [], [], True, False
    for line in lines:
        is_prose = has_prose(line, notation)
        if row := _row(line, notation):
            rows.append(row)
            all_have_prose &= is_prose or is_introduced
        else:
            others.append(line)
        # A chat may put the speaker's name on a line of its own.
        is_introduced = is_prose and not row
    if len(rows) < (2 + may_be_list if all_have_prose else FEWEST_BARE_ROWS):
        return
    if not all_have_prose and sum(len(row.values) > 1 for row in rows) < len(rows) / 2:
        return
    title = [] if _row(lines[0], notation) else lines[0]
    # Rows before the first whose speaker comes back may be a title with a number in it.
    turns = Counter(row.speaker for row in rows)
    first_turn = next((index for index, row in enumerate(rows) if turns[row.speaker] > 1), 0)
    skipped = [word for line in others for word in maybe_moves(line, notation)]
    # A speaker with hardly a word may have lost a move, which would go unnoticed at either end.
    skipped += (" ".join(line) for line in others if 0 < len(line) <= 3 and turns[line[0].lower()])
    skipped += (line[0] for line in others if len(line) == 1 and len(line[0]) == 1 and line[0].isdigit())
    for start in dict.fromkeys((0, first_turn)):
        above = maybe_moves([value for row in rows[:start] for value in row.values], notation)
        for moves, beside in _columns(rows[start : start + MOST_ROWS]):
            yield Layout(moves, title, skipped + above + maybe_moves(beside, notation))


def _cells(line: Line, notation: Notation) -> Line:
    """Take `Ann:55!` apart, and leave `10:41` and `NW/C` whole."""
    cells: Line = []
    for word in line:
        parts = [word] if notation.read(word.strip(PUNCTUATION)) else _JOINED_NAME.split(word, 2)
        cells += (part if part.endswith(":") else part.strip(PUNCTUATION) for part in parts)
    return [cell for cell in cells if cell]


def _with_line_breaks(words: Line, notation: Notation) -> list[Line]:
    """Discord turns a pasted text into one line. A row starts wherever something else follows its values."""
    lines: list[Line] = [words[:1]]
    for before, word in pairwise(words):
        if _is_value(before, notation) and not _is_value(word, notation):
            lines.append([])
        lines[-1].append(word)
    return lines


def _is_value(word: str, notation: Notation) -> bool:
    return bool(word.isdecimal() or notation.read(word) or NEARLY_A_MOVE.fullmatch(word))


def _row(line: Line, notation: Notation) -> _Row | None:
    """The line as a row, if it has a move, or ends in a slip where the move would be."""
    first = next((index for index, word in enumerate(line) if notation.read(word)), None)
    if first is None and not (line and line[-1][0].isdigit() and SLIP.fullmatch(line[-1])):
        return None
    names = [word for word in line[: -1 if first is None else first] if PROSE.search(word)]
    return _Row(names[-1].lower() if names else "", [word for word in line if _is_value(word, notation)])


def _columns(rows: list[_Row]) -> Iterator[tuple[list[str], list[str]]]:
    """The values in each column, or in two side by side, and what they leave apart from turn numbers."""
    widest = min(max(len(row.values) for row in rows), MOST_COLUMNS)
    columns = [slice(None), *(slice(at, at + width) for width in (1, 2) for at in range(widest - width + 1))]
    columns += (slice(-at - 1, -at or None) for at in range(widest))
    seen = set()
    for column in columns:
        moves = [value for row in rows for value in row.values[column]]
        if len(moves) < len(rows) or tuple(moves) in seen:
            continue
        seen.add(tuple(moves))
        beside: list[str] = []
        for index, row in enumerate(rows):
            left = list(row.values)
            del left[column]
            turn_numbers = {str(number) for number in (index, index + 1, index + 2, index // 2 + 1)}
            beside += (value for value in left if value not in turn_numbers)
        yield moves, beside


def has_moves(lines: list[Line], notation: Notation) -> bool:
    """Whether the notation is worth trying, which is far quicker to tell than to try it."""
    words = list(set(chain.from_iterable(lines)))
    return any(map(notation.read, _cells(words, notation)))
