"""A lesson is a position, a task, the moves that do it, and what to say about any other move."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from bot.i18n import N_, Phrase
from bot.model.grid import board_name
from uttt import Game, Move, Position

_SENDS_NOWHERE = N_("Cell {cell} points to the {board_name}, which is won. O could then play anywhere.")


@dataclass(frozen=True)
class Lesson:
    """A set of moves is written as in a game, such as "81 83"."""

    title: str
    moves: str
    answers: str
    task: str
    wrong: str  # may use {board}, {cell} and {board_name}, for the move that was tapped
    praise: str
    rules: str = "standard"
    remarks: Mapping[str, str] = field(default_factory=dict)  # replace `wrong` for these sets of moves

    @property
    def position(self) -> Position:
        return Game.from_moves(self.moves, self.rules).position

    def is_solved_by(self, move: Move) -> bool:
        return str(move) in self.answers.split()

    def explain(self, move: Move) -> Phrase:
        """Say why a legal move does not do the task."""
        text = next((text for moves, text in self.remarks.items() if str(move) in moves.split()), self.wrong)
        # A text that names where the move sends O is untrue if that board is closed.
        if "{board_name}" in text and self.position.play(move).forced_board is None:
            text = _SENDS_NOWHERE
        return Phrase(text, board=move.board, cell=move.cell, board_name=board_name(move.cell))
