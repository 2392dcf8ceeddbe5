"""What one bounded search says about one position."""

from typing import NamedTuple

from uttt import Move, Position, Side
from uttt_ai.engine import Engine

JUDGE_NODES = 400_000
JUDGE_MS = 65  # stops a slow host early, so that 60 searches never take over 4 seconds
_CHANCE_DIGITS = 4
_LEAST_ESTIMATE = 0.001  # only a proof gives 0 or 1
_RESULT_FOR_X = {Side.X: 1, None: 0, Side.O: -1}


class Verdict(NamedTuple):
    """A position's worth to X. It survives a round trip through JSON.

    `chance` is X's expected score, with a draw as a half. `proven` is 1, 0 or -1 where X's result
    with best play is certain. `best` is the best move as a number, or None once the game is over.
    """

    chance: float
    proven: int | None
    best: int | None

    @property
    def best_move(self) -> Move | None:
        return Move(*divmod(self.best, 10)) if self.best else None


def judge(engine: Engine, position: Position, *, effort: int = 1) -> Verdict:
    """Search `position` once, for `effort` times as long as usual. A finished one needs no search."""
    if position.outcome:
        result = _RESULT_FOR_X[position.outcome.winner]
        return Verdict((result + 1) / 2, result, None)
    engine.prepare(position.rules)  # or loading a network would use up the search's time
    found = engine.analyse(position, movetime_ms=effort * JUDGE_MS, nodes=effort * JUDGE_NODES)
    chance = found.win_chance if position.turn is Side.X else 1 - found.win_chance
    if found.proven is not None:
        return Verdict(chance, found.proven * _RESULT_FOR_X[position.turn], int(found.best))
    estimate = min(max(chance, _LEAST_ESTIMATE), 1 - _LEAST_ESTIMATE)
    return Verdict(round(estimate, _CHANCE_DIGITS), None, int(found.best))
