"""Moves that follow each other after a title, with nothing between them but their numbers."""

import re
from itertools import chain, pairwise, takewhile

from uttt.record.layouts import SLIP, Layout, has_prose, maybe_moves, with_dates_joined
from uttt.record.notations import Notation
from uttt.record.problems import Problem, RecordError
from uttt.record.words import Line

NUMBER = re.compile(r"([0-9]{1,3})(?:\.+|[):])")
FIRST_NUMBERS = ("1.", "1)", "1:")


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
    title = words[:start]
    # Where a move is two digits apart, a title that ends in one digit may be a damaged first move.
    half = [word for word in title[-1:] if notation.read(f"{word} 1")]
    return Layout(without_numbers(words[start:]), title, maybe_moves(title, notation) + half)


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


def without_numbers(words: list[str]) -> list[str]:
    """Drop move numbers, which count moves or pairs of moves. `12.` is a number only in its place."""
    if width := bare_rows(words):
        return [word for index, word in enumerate(words) if index % width]
    moves: list[str] = []
    strides = {1, 2} if words and NUMBER.fullmatch(words[0]) else set()
    for index, word in enumerate(words):
        is_last = index == len(words) - 1
        if not (number := NUMBER.fullmatch(word)):
            moves.append(word.removesuffix(".") if is_last else word)
            continue
        fitting = {stride for stride in strides if len(moves) // stride + 1 == int(number[1])}
        if fitting and not (is_last and len(moves) % min(fitting)):
            strides = fitting
        elif is_last and word == number[1] + "." and int(number[1]) != len(moves) + 1:  # a full stop
            moves.append(number[1])
        else:
            raise RecordError(Problem.BAD_NUMBERING, word)
    return moves


def bare_rows(words: list[str]) -> int | None:
    """The width of a spreadsheet's rows, if each is a number with no dot, then a move or a pair."""
    for width in (2, 3):
        if words and all(word == str(row) for row, word in enumerate(words[::width], start=1)):
            return width
    return None
