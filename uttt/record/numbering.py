"""Telling the numbers of a list of moves from its moves."""

import re

from uttt.record.problems import Problem, RecordError

NUMBER = re.compile(r"([0-9]{1,3})(?:\.+|[):])")
FIRST_NUMBERS = ("1.", "1)", "1:")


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
