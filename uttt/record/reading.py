"""Reading a record: each notation and layout is played out, and the one that gets furthest is right.

The sending rule makes a wrong reading illegal within a few moves.
"""

import re
from contextlib import suppress
from itertools import zip_longest
from typing import NamedTuple

from uttt.errors import IllegalMoveError, MoveError, UnreadableMoveError
from uttt.game import Game
from uttt.position import Position
from uttt.record.columns import as_columns, has_moves
from uttt.record.labels import Labelled, Result, parse_rules, read_labels, result_of
from uttt.record.layouts import Layout
from uttt.record.lists import as_list
from uttt.record.notations import NOTATIONS, OURS, Notation
from uttt.record.problems import Problem, RecordError
from uttt.record.words import Line, as_written, lines_of, plain_text, undecorated, words_of
from uttt.rules import STANDARD, Rules

_RANKS = re.compile(r"(?:[xo.\d_-]{1,9}/){8}", re.IGNORECASE)  # as in chess's FEN
_MARKS = re.compile(r"[xo012.·_-]{1,9}|[xo0-4.]{81,}", re.IGNORECASE)
_CELLS = 81
_LONG_ENOUGH = 8  # moves; few games of ours go so long without a 9, which counting from zero lacks


class Record(NamedTuple):
    """A record as it was read. `skipped` are the words that were left out, and might have mattered."""

    game: Game
    result: Result | None
    notation: Notation
    skipped: tuple[str, ...]


class _Reading(NamedTuple):
    notation: Notation
    layout: Layout
    game: Game  # as far as it got
    error: MoveError | RecordError | None

    @property
    def merit(self) -> tuple[int, bool, bool]:
        """One wrong digit can make a short game of ours legal in another notation, so that counts less."""
        length = len(self.game.moves)
        is_suspect = (self.notation.looks_like_ours or self.notation.is_rare) and length < _LONG_ENOUGH
        return length - is_suspect, self.notation is OURS, self.error is None


def parse_record(data: bytes | str, rules: Rules | None = None) -> Record:
    """Read a record in any notation. `rules` applies if it names none, and must agree if it does.

    Raises `RecordError`, `UnreadableMoveError` or `IllegalMoveError`, for the first fault.
    """
    text = plain_text(data)
    labelled = read_labels(text)
    best = _best(_readings(labelled, rules))
    is_empty = isinstance(best.error, RecordError) and best.error.problem is Problem.NO_MOVES
    if not is_empty and (set_up := labelled.set_up or _position_in_title(best)):
        raise RecordError(Problem.SET_UP, set_up)
    if len(best.game.moves) <= 1 and _is_a_position(text):
        raise RecordError(Problem.ONLY_A_POSITION)
    if best.error:
        raise _quoting(best.error, best, text)
    # A game that the rules have not ended may have any result: someone resigned, or ran out of time.
    ended = result_of(best.game)
    if wrong := [word for word, result in labelled.results.items() if ended not in (None, result)]:
        raise RecordError(Problem.WRONG_RESULT, wrong[0])
    result = ended or next(iter(labelled.results.values()), None)
    return Record(best.game, result, best.notation, (*labelled.skipped, *best.layout.skipped))


def _quoting(error: MoveError | RecordError, reading: _Reading, text: str) -> MoveError | RecordError:
    """The error, with an illegal move as the text has it."""
    if not isinstance(error, IllegalMoveError):
        return error
    played = len(reading.game.moves)
    return IllegalMoveError(
        error.move,
        error.reason,
        played + 1,
        error.forced,
        written=as_written(reading.layout.moves[played], text),
        notation=None if reading.notation is OURS else reading.notation.name,
    )


def _position_in_title(reading: _Reading) -> str | None:
    """A position before the moves, unless it is the empty board or has just as many marks as they make."""
    for word in reading.layout.title:
        is_position = _RANKS.search(word) or (len(word) >= _CELLS and _MARKS.fullmatch(word))
        marks = sum(map(word.rpartition(":")[2].lower().count, "xo"))
        if is_position and marks not in (0, len(reading.layout.moves)):
            return word
    return None


def _readings(labelled: Labelled, rules: Rules | None) -> list[_Reading]:
    readings: list[_Reading] = []
    lines = lines_of(labelled.body)
    guessed = [each for each in NOTATIONS.values() if not each.only_by_name]
    for notation in dict.fromkeys(labelled.notations or guessed):
        gathered = [notation.gather(line) for line in lines]
        if readings and not has_moves(gathered, notation):
            continue
        listed = _as_listed(notation, gathered, labelled, rules)
        # A title that holds as many moves as follow it is more likely the rows of a chat.
        drops_much = len(listed.layout.skipped) >= len(listed.layout.moves)
        columns = list(as_columns(gathered, notation)) if listed.error or drops_much else []
        # A legal list in our notation keeps its meaning. One move below other lines may end another's chat.
        is_a_list = len(listed.game.moves) > 1 or len(lines) <= 2
        if notation is OURS and is_a_list and not (listed.error or columns):
            return [listed]
        readings += (_play(notation, layout, labelled, rules) for layout in columns)
        if not (columns and drops_much):
            readings.append(listed)
    return readings


def _as_listed(notation: Notation, lines: list[Line], labelled: Labelled, rules: Rules | None) -> _Reading:
    title = words_of(labelled.title) if labelled.title else None
    try:
        return _play(notation, as_list(lines, notation, title), labelled, rules)
    except RecordError as error:
        return _Reading(notation, Layout([], [], []), Game((), Position()), error)


def _play(notation: Notation, layout: Layout, labelled: Labelled, rules: Rules | None) -> _Reading:
    game = Game((), Position(_rules(labelled.rules, layout.title, rules)))
    for number, word in enumerate(layout.moves, start=1):
        if not (move := notation.read(word)):
            return _Reading(notation, layout, game, UnreadableMoveError(word, number))
        try:
            game = game.play(move)
        except MoveError as error:
            return _Reading(notation, layout, game, error)
    return _Reading(notation, layout, game, None if game.moves else RecordError(Problem.NO_MOVES))


def _rules(named: dict[str, Rules], title: Line, given: Rules | None) -> Rules:
    if not named:
        with suppress(RecordError):  # most titles are not the name of a rule set
            name = " ".join(title).rstrip(":")
            named = {name: parse_rules(name)}
    choices = {rules: name for name, rules in named.items()}
    if given:
        choices.setdefault(given, str(given))
    if len(choices) > 1:
        raise RecordError(Problem.CONFLICTING_RULES, " / ".join(list(choices.values())[:2]))
    return next(iter(choices), STANDARD)


def _best(readings: list[_Reading]) -> _Reading:
    """The reading that gets furthest, or `RecordError` if another legal one is as likely and differs."""
    best = max(readings, key=lambda reading: reading.merit)
    for other in readings:
        if best.error or other.error or other.game == best.game:
            continue
        if other.notation is best.notation:
            pairs = zip_longest(best.layout.moves, other.layout.moves)
            raise RecordError(Problem.MAYBE_A_MOVE, next(a or b for a, b in pairs if a != b))
        if other.merit == best.merit or len(other.game.moves) > len(best.game.moves):
            raise RecordError(Problem.SEVERAL_NOTATIONS, f"{best.notation.name} / {other.notation.name}")
    return best


def _is_a_position(text: str) -> bool:
    """Whether the text has nine ranks, or a mark for every cell."""
    marks = sum(len(word) for word in words_of(undecorated(text)) if _MARKS.fullmatch(word))
    return marks >= _CELLS or bool(_RANKS.search(text))
