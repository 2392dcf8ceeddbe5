"""Which moves to try first, and how much less depth the others get.

An estimate costs less than a wrong first guess, so moves are ranked by the positions they lead to.
A ranked move is one integer, so that sorting needs no second array: rank, then estimate, then move.
Rank and estimate differ only at the root, by the move's whim.
"""

import numpy as np

from uttt_ai.kernel.board import Record, play, verdict
from uttt_ai.kernel.compiling import inline, inner
from uttt_ai.kernel.correction import correction
from uttt_ai.kernel.evaluate import evaluate, update
from uttt_ai.kernel.layout import LOGIT, MAX_DEPTH, MAX_ESTIMATE, PLY, UNKNOWN

_MAX_DEFICIT = 2 * LOGIT
_MAX_LEAD = LOGIT
_LOG2 = np.round(16 * np.log2(np.maximum(1, np.arange(MAX_DEPTH // PLY + 2)))).astype(np.uint8)


@inline
def pack(rank: int, estimate: int, move: int) -> int:
    return rank << 32 | (estimate & 0xFFFF) << 8 | move


@inline
def rank_in(packed: int) -> int:
    return packed >> 32


@inline
def estimate_in(packed: int) -> int:
    return packed << 40 >> 48


@inline
def move_in(packed: int) -> int:
    return packed & 255


@inner
def look(worker: Record, frame: Record, move: int) -> int:
    """Play a move and score it for its mover with no search. The child's `proven` says if exactly."""
    worker.nodes += 1
    child = play(worker, frame, move)
    score = verdict(worker, child)
    child.proven = score != UNKNOWN
    if child.proven:
        return -score
    update(worker, frame, child, move)
    return -(evaluate(worker, child) + correction(worker, child))


@inline
def rank_moves(worker: Record, frame: Record, start: int, count: int) -> int:
    """Rank the listed moves from `start` on, and return the highest estimate."""
    highest = -UNKNOWN
    for index in range(start, count):
        move = move_in(frame.moves[index])
        estimate = look(worker, frame, move)
        frame.moves[index] = pack(estimate, estimate, move)
        highest = max(highest, estimate)
    return highest


@inline
def take_next(frame: Record, start: int, count: int) -> int:
    """Bring the best of the moves from `start` on to that place, with no branch to mispredict."""
    best = frame.moves[start]
    for index in range(start + 1, count):
        other = frame.moves[index]
        frame.moves[index] = min(best, other)
        best = max(best, other)
    frame.moves[start] = best
    return best


@inline
def reduction(worker: Record, depth: int, place: int, gap: int, deficit: int) -> int:
    """Depth to take from the move after `place` others, `gap` behind the best and `deficit` behind alpha."""
    lateness = _LOG2[place + 1] * _LOG2[depth // PLY] * worker.reduction_per_lateness // (16 * 16)
    trailing = min(gap, MAX_ESTIMATE) * worker.reduction_per_gap
    trailing += max(-_MAX_LEAD, min(_MAX_DEFICIT, deficit)) * worker.reduction_per_deficit
    return worker.reduction_base + trailing // LOGIT + lateness
