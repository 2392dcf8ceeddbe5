"""Game records: short text that holds a game's rules, moves and result.

>>> print(write_record(Game.from_moves("55 51", "orlin")))
Rules: orlin
Moves: 55 51
Result: unfinished
>>> str(read_record("Club night\\n1. 55, 51\\n2. 15"))
'55 51 15'
>>> record = parse_record("Ann: C/C\\nBob: C/NW\\n0-1")
>>> str(record.game), record.notation.name, record.result
('55 51', 'compass', <Side.O: 'O'>)
"""

from uttt.game import Game
from uttt.record.labels import UNFINISHED, Result, result_of
from uttt.record.notations import NOTATIONS, OURS, Notation
from uttt.record.problems import MAX_RECORD_BYTES, Problem, RecordError
from uttt.record.reading import Record, parse_record
from uttt.rules import Rules

__all__ = [
    "MAX_RECORD_BYTES",
    "NOTATIONS",
    "OURS",
    "Notation",
    "Problem",
    "Record",
    "RecordError",
    "Result",
    "parse_record",
    "read_record",
    "result_of",
    "write_record",
]


def write_record(game: Game, *, result: Result | None = None) -> str:
    """The record of `game`. `result` is for one that ended early, as by resignation."""
    return f"Rules: {game.rules}\nMoves: {game}\nResult: {result_of(game) or result or UNFINISHED}"


def read_record(data: bytes | str, rules: Rules | None = None) -> Game:
    """The game alone, of what `parse_record` reads."""
    return parse_record(data, rules).game
