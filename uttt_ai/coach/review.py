"""A game's review, worked out from the verdicts on its positions with no further search."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from statistics import fmean
from typing import NamedTuple

from uttt import Game, Move, Position, Side
from uttt_ai.coach.verdict import Verdict

WON, DRAWN, LOST = 1.0, 0.5, 0.0
NOISE = 0.02  # a smaller loss is within what two searches disagree by
ACCURACY_SCALE = 0.05  # the loss for which a move scores 100 / e
MAX_TURNING_POINTS = 3


class Grade(Enum):
    """How bad a move was. Each value is the least loss of winning chances that earns the grade."""

    GOOD = 0.0
    INACCURACY = 0.05
    MISTAKE = 0.1
    BLUNDER = 0.2


@dataclass(frozen=True, slots=True)
class JudgedMove:
    """One move. `before` and `after` are the mover's chances; `better` is None if none is known."""

    number: int
    side: Side
    played: Move
    better: Move | None
    before: float
    after: float
    before_proven: bool
    after_proven: bool

    @property
    def loss(self) -> float:
        """The chances that the move gave away. A fall after the best move is not the mover's doing."""
        return _fall(self.before, self.after) if self.better else 0.0

    @property
    def grade(self) -> Grade:
        return next(grade for grade in reversed(Grade) if self.loss >= grade.value)


@dataclass(frozen=True, slots=True)
class Review:
    """`chances` are X's, at the start and after each move, and `proven` says which are certain.

    A side's `accuracy` is None if it never had a choice with something to lose. `turning_points`
    are the numbers of the costliest moves, in the order played; each has a `better` move.
    """

    chances: tuple[float, ...]
    proven: tuple[bool, ...]
    moves: tuple[JudgedMove, ...]
    accuracy: dict[Side, float | None]
    turning_points: tuple[int, ...]

    @classmethod
    def of(cls, game: Game, verdicts: Sequence[Verdict]) -> Review:
        """Review `game`, given a verdict on each of `game.positions()`, or raise ValueError."""
        positions = game.positions()
        if len(verdicts) != len(positions):
            raise ValueError(f"the game has {len(positions)} positions but {len(verdicts)} verdicts")
        values = [_Value(verdict.chance, verdict.proven is not None) for verdict in verdicts]
        steps = [
            _Step(position, played, Move(*divmod(verdict.best, 10)) if verdict.best else played)
            for position, played, verdict in zip(positions, game.moves, verdicts, strict=False)
        ]
        _carry_forwards(steps, values)
        _carry_backwards(steps, values)
        moves = tuple(map(_judge_move, steps, values, values[1:]))
        choices = [move for move, step in zip(moves, steps, strict=True) if not step.only]
        faults = sorted((move for move in moves if move.grade is not Grade.GOOD), key=lambda move: -move.loss)
        return cls(
            chances=tuple(value.chance for value in values),
            proven=tuple(value.proven for value in values),
            moves=moves,
            accuracy={side: _accuracy([move for move in choices if move.side is side]) for side in Side},
            turning_points=tuple(sorted(move.number for move in faults[:MAX_TURNING_POINTS])),
        )


class _Value(NamedTuple):
    chance: float  # X's
    proven: bool

    def of(self, side: Side) -> float:
        return self.chance if side is Side.X else 1 - self.chance


class _Step(NamedTuple):
    position: Position
    played: Move
    best: Move

    @property
    def only(self) -> bool:
        return len(self.position.legal_moves) == 1


def _carry_forwards(steps: Sequence[_Step], values: list[_Value]) -> None:
    """A proof outlasts the move that it rests on, and no move improves on a proven result."""
    for index, step in enumerate(steps):
        before, after, mover = values[index], values[index + 1], step.position.turn
        if not before.proven or after.proven:
            continue
        if step.played == step.best or before.of(mover) == LOST:
            values[index + 1] = before
        elif after.of(mover) > before.of(mover):
            values[index + 1] = _Value(before.chance, proven=False)


def _carry_backwards(steps: Sequence[_Step], values: list[_Value]) -> None:
    """A move into a proven win was played from one, and an only move changes nothing."""
    for index, step in reversed(list(enumerate(steps))):
        before, after, mover = values[index], values[index + 1], step.position.turn
        if before.proven:
            continue
        if step.only or (after.proven and after.of(mover) == WON):
            values[index] = after
        elif after.proven and after.of(mover) > before.of(mover):  # the mover had a draw in hand
            values[index] = _Value(DRAWN, proven=False)


def _judge_move(step: _Step, before: _Value, after: _Value) -> JudgedMove:
    side = step.position.turn
    worse = step.played != step.best and _fall(before.of(side), after.of(side)) >= NOISE
    return JudgedMove(
        number=step.position.ply + 1,
        side=side,
        played=step.played,
        better=step.best if worse else None,
        before=before.of(side),
        after=after.of(side),
        before_proven=before.proven,
        after_proven=after.proven,
    )


def _fall(before: float, after: float) -> float:
    """Rounded, so that 0.6 to 0.5 reaches a threshold of 0.1."""
    return round(before - after, 9)


def _accuracy(choices: Sequence[JudgedMove]) -> float | None:
    """Moves made with nothing left to lose would count as perfect, so they are left out."""
    losses = [move.loss for move in choices if move.before >= Grade.INACCURACY.value]
    return 100 * fmean(math.exp(-loss / ACCURACY_SCALE) for loss in losses) if losses else None
