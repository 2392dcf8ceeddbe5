"""A game's review, worked out from the verdicts on its positions with no further search."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from statistics import fmean
from typing import NamedTuple

from uttt import Game, Move, Position, Side
from uttt_ai.coach import tactics
from uttt_ai.coach.moves import DRAWN, LOST, WON, Grade, JudgedMove, Worth, fall
from uttt_ai.coach.verdict import Verdict

ACCURACY_SCALE = 0.05  # the loss for which a move scores 100 / e
MAX_TURNING_POINTS = 3
HOPELESS = 0.25  # chances


@dataclass(frozen=True, slots=True)
class Review:
    """`chances` are X's, at the start and after each move, and `proven` says which are certain.

    A side's `accuracy` is None if it never had a choice with something to lose. `deciding` is the move
    that decided the game, if one did. `turning_points` are its number and those of the costliest other
    moves, in the order played. The first `start` moves were given, as in a practice game: they are in
    `moves`, but count for nothing else.
    """

    chances: tuple[float, ...]
    proven: tuple[bool, ...]
    moves: tuple[JudgedMove, ...]
    accuracy: dict[Side, float | None]
    turning_points: tuple[int, ...]
    deciding: JudgedMove | None
    start: int = 0

    @classmethod
    def of(
        cls, game: Game, verdicts: Sequence[Verdict], *, winner: Side | None = None, start: int = 0
    ) -> Review:
        """Review `game`, given a verdict on each of `game.positions()`, or raise ValueError.

        `winner` is for a game that ended early, as by resignation.
        """
        positions = game.positions()
        if len(verdicts) != len(positions):
            raise ValueError(f"the game has {len(positions)} positions but {len(verdicts)} verdicts")
        worths, steps = list(map(Worth.of, verdicts)), list(map(_Step, positions, game.moves))
        _carry_forwards(steps, worths)
        _carry_backwards(steps, worths)
        moves = tuple(map(JudgedMove.of, positions, game.moves, worths, worths[1:]))
        choices = [
            move for move, step in zip(moves, steps, strict=True) if not step.only and move.number > start
        ]
        deciding = _deciding(choices, worths, tactics.winner(game.position) or winner, start)
        faults = _faults(moves[start:], deciding)
        return cls(
            chances=tuple(worth.chance for worth in worths),
            proven=tuple(worth.proven for worth in worths),
            moves=moves,
            accuracy={side: _accuracy([move for move in choices if move.side is side]) for side in Side},
            turning_points=tuple(sorted(move.number for move in faults[:MAX_TURNING_POINTS])),
            deciding=deciding,
            start=start,
        )

    def mistakes(self, side: Side) -> list[JudgedMove]:
        """That side's moves that are worth another try, the worst first. Each has a `better` move."""
        return [move for move in _faults(self.moves[self.start :], self.deciding) if move.side is side]


class _Step(NamedTuple):
    position: Position
    played: Move

    @property
    def only(self) -> bool:
        return len(self.position.legal_moves) == 1


def _carry_forwards(steps: Sequence[_Step], worths: list[Worth]) -> None:
    """A proof outlasts the move that it rests on, and no move improves on a proven result."""
    for index, step in enumerate(steps):
        before, after, mover = worths[index], worths[index + 1], step.position.turn
        if not before.proven or after.proven:
            continue
        if step.played == before.best or before.to(mover) == LOST:
            worths[index + 1] = after._replace(chance=before.chance, proven=True)
        elif after.to(mover) > before.to(mover):
            worths[index + 1] = after._replace(chance=before.chance)


def _carry_backwards(steps: Sequence[_Step], worths: list[Worth]) -> None:
    """A move into a proven win was played from one, and an only move changes nothing."""
    for index, step in reversed(list(enumerate(steps))):
        before, after, mover = worths[index], worths[index + 1], step.position.turn
        if before.proven:
            continue
        if step.only or (after.proven and after.to(mover) == WON):
            worths[index] = after._replace(best=step.played)
        elif after.proven and after.to(mover) > before.to(mover):  # the mover had a draw in hand
            worths[index] = Worth(DRAWN, proven=False, best=step.played)


def _deciding(
    choices: list[JudgedMove], worths: list[Worth], winner: Side | None, start: int
) -> JudgedMove | None:
    """The move after which the game was lost for good, if that is proven; else the largest lasting fall."""
    suspects = [move for move in choices if move.side is not winner]
    if winner:
        won = takewhile(lambda worth: worth.proven and worth.to(winner) == WON, reversed(worths))
        first_lost = len(worths) - len(list(won))
        for move in suspects:
            if move.number == first_lost and move.before_proven:
                return move

    def lasting_fall(move: JudgedMove) -> float:
        return fall(move.before, max(worth.to(move.side) for worth in worths[move.number :]))

    worst = max(suspects, key=lasting_fall, default=None)
    # A game that was played to a win has a deciding move, however slowly it slipped away, unless it was
    # as good as lost in the position that the players were given.
    was_won = (
        winner and worths[-1].to(winner) == WON and not (start and worths[start].to(winner.other) <= HOPELESS)
    )
    return worst if worst and (was_won or lasting_fall(worst) >= Grade.INACCURACY.value) else None


def _faults(moves: Sequence[JudgedMove], deciding: JudgedMove | None) -> list[JudgedMove]:
    faults = (move for move in moves if move.better and (move is deciding or move.grade is not Grade.GOOD))
    return sorted(faults, key=lambda move: (move is not deciding, -move.loss))


def _accuracy(choices: Sequence[JudgedMove]) -> float | None:
    """Moves made with nothing left to lose would count as perfect, so they are left out."""
    losses = [move.loss for move in choices if move.before >= Grade.INACCURACY.value]
    return 100 * fmean(math.exp(-loss / ACCURACY_SCALE) for loss in losses) if losses else None
