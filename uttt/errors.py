"""What the core raises for input that it cannot accept."""

from enum import Enum

_QUOTED_LENGTH = 24


def quoted(text: str) -> str:
    """Quote someone's input so that an error stays one short line."""
    return repr(text if len(text) <= _QUOTED_LENGTH else text[:_QUOTED_LENGTH] + "…")


class RulesError(ValueError):
    """The text names no rule set."""


class MoveError(ValueError):
    """A move was refused. `number` is its place in the game, from 1, where that is known."""

    def __init__(self, move: str, problem: str, number: int | None) -> None:
        super().__init__(f"move {move} {problem}" if number is None else f"move {number} ({move}) {problem}")
        self.number = number


class UnreadableMoveError(MoveError):
    """The text is not a move in any position."""

    def __init__(self, text: str, number: int | None = None) -> None:
        problem = "is unreadable: write two digits from 1 to 9, board then cell, such as 55"
        super().__init__(quoted(text), problem, number)
        self.text = text


class Illegality(Enum):
    """Why a well-formed move cannot be played."""

    GAME_OVER = "the game is over"
    WRONG_BOARD = "the last move forces play on board {forced}"
    CLOSED_BOARD = "board {board} is closed"
    TAKEN_CELL = "cell {cell} of board {board} is taken"


class IllegalMoveError(MoveError):
    """The move is well formed, but the position does not allow it.

    `written` is the move as a record has it, and `notation` names that record's notation unless it is ours.
    """

    def __init__(
        self,
        move: tuple[int, int],
        reason: Illegality,
        number: int,
        forced: int | None,
        *,
        written: str = "",
        notation: str | None = None,
    ) -> None:
        board, cell = move
        why = reason.value.format(board=board, cell=cell, forced=forced)
        self.written, self.notation, self.forced = written or f"{board}{cell}", notation, forced
        if notation:
            why += f"; in the notation {notation}, {self.written} is our {board}{cell}"
        super().__init__(self.written, f"is illegal: {why}", number)
        self.move = move
        self.reason = reason
