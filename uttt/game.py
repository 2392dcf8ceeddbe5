"""A game: its moves, and the position that they lead to."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate

from uttt.notation import Move, format_moves, parse_moves
from uttt.position import Position
from uttt.rules import Rules


@dataclass(frozen=True, slots=True)
class Game:
    """An immutable game. Make one with `from_moves`; `str` gives its moves back."""

    moves: tuple[Move, ...]
    position: Position

    @classmethod
    def from_moves(cls, moves: str | Iterable[Move] = "", rules: str | Rules = "standard") -> Game:
        """Replay `moves` from the start.

        Raises `RulesError`, `UnreadableMoveError` or `IllegalMoveError`.

        >>> Game.from_moves("55 19")
        Traceback (most recent call last):
        uttt.errors.IllegalMoveError: move 2 (19) is illegal: the last move forces play on board 5
        """
        position = Position(Rules.parse(rules) if isinstance(rules, str) else rules)
        played = parse_moves(moves) if isinstance(moves, str) else tuple(moves)
        for move in played:
            position = position.play(move)
        return cls(played, position)

    def __str__(self) -> str:
        return format_moves(self.moves)

    @property
    def rules(self) -> Rules:
        return self.position.rules

    def play(self, move: Move) -> Game:
        """Return the game after `move`, or raise `IllegalMoveError`."""
        return Game((*self.moves, move), self.position.play(move))

    def positions(self) -> tuple[Position, ...]:
        """The start, then the position after each move."""
        return tuple(accumulate(self.moves, Position.play, initial=Position(self.rules)))
