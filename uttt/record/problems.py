"""Why a text is not one game's record."""

from enum import Enum

from uttt.errors import quoted
from uttt.record.notations import NOTATIONS
from uttt.rules import PRESETS

MAX_RECORD_BYTES = 16_384  # a whole game takes under 300


class Problem(Enum):
    """Why a record was refused."""

    TOO_LARGE = f"it is over {MAX_RECORD_BYTES} bytes"
    UNDECODABLE = "it is not text in a known encoding; save it as plain text, in UTF-8"
    NO_MOVES = "it has no moves; write them like 55 51 15"
    ONLY_A_POSITION = "it is a position without its moves; give the moves that led to it"
    SET_UP = "it starts from a set-up position, {detail}; give all the moves from the empty board"
    UNKNOWN_RULES = f"its rules, {{detail}}, are unknown; use {', '.join(PRESETS)} or options such as goal=3"
    CONFLICTING_RULES = "two rule sets are named, {detail}; keep one"
    UNKNOWN_NOTATION = f"its notation, {{detail}}, is unknown; use one of {', '.join(NOTATIONS)}"
    SEVERAL_NOTATIONS = "it fits two notations, {detail}; name one in a line such as 'Notation: index'"
    MAYBE_A_MOVE = "{detail} may or may not be a move; leave only the moves on its line, or remove it"
    BAD_NUMBERING = "the move number {detail} is out of order; number from 1, or remove the numbers"
    WRONG_RESULT = "its moves do not give its result, {detail}; check its rules"
    SEVERAL_GAMES = "it holds more than one game; keep one"


class RecordError(ValueError):
    """The text is not one game's record. `detail` is the part at fault, where there is one."""

    def __init__(self, problem: Problem, detail: str = "") -> None:
        super().__init__("cannot read the record: " + problem.value.format(detail=quoted(detail)))
        self.problem = problem
        self.detail = detail
