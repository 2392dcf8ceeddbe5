"""Moves that follow each other after a title, with nothing between them but their numbers."""

from itertools import chain, pairwise, takewhile

from uttt.record.layouts import SLIP, Layout, has_prose, maybe_moves, with_dates_joined
from uttt.record.notations import Notation
from uttt.record.numbering import FIRST_NUMBERS, NUMBER, bare_rows, without_numbers
from uttt.record.words import Line


def as_list(lines: list[Line], notation: Notation, title: Line | None) -> Layout:
    """A title, and then only moves and their numbers. Raises `RecordError` for a number out of place."""
    words = list(chain.from_iterable(lines))
    if title is not None:
        return Layout(without_numbers(words), title, _holding_moves(title, notation))
    lines = [with_dates_joined(line) for line in lines]
    words = list(chain.from_iterable(lines))
    title_lines = list(takewhile(lambda line: _is_a_title(line, notation), lines[:-1]))
    start = sum(map(len, title_lines))
    if lines and _opens_with_prose(lines[len(title_lines)], notation):
        start += _end_of_title(words[start:], notation)
    return Layout(without_numbers(words[start:]), words[:start], maybe_moves(words[:start], notation))


def _is_a_title(line: Line, notation: Notation) -> bool:
    return has_prose(line, notation) and not notation.read(line[0]) and not _holding_moves(line, notation)


def _opens_with_prose(line: Line, notation: Notation) -> bool:
    first = line[0]
    is_play = notation.read(first) or SLIP.fullmatch(first) or NUMBER.fullmatch(first)
    return not is_play and has_prose(line, notation)


def _end_of_title(words: Line, notation: Notation) -> int:
    """A title on the line of the moves ends at their first number, or else at the first of them."""
    first = next((index for index, word in enumerate(words) if notation.read(word)), len(words))
    for index, (word, following) in enumerate(pairwise(words)):
        if notation.read(following):
            if word in FIRST_NUMBERS or (word == "1" and index < first and bare_rows(words[index:])):
                return index
            if notation.read(word):
                break
    return first - 1 if first < len(words) and SLIP.fullmatch(words[first - 1]) else first


def _holding_moves(line: Line, notation: Notation) -> list[str]:
    """The words that may be moves, if two come in a row or one follows the first move number."""
    in_a_row = any(
        (notation.read(word) or word in FIRST_NUMBERS) and notation.read(following)
        for word, following in pairwise(line)
    )
    return maybe_moves(line, notation) if in_a_row else []
