"""Which moves to try first, and how much less depth the others get.

An estimate costs less than a wrong first guess, so moves are ranked by the positions they lead to.
A ranked move is one integer, so that sorting needs no second array: rank, then estimate, then move.
"""

import numpy as np

from uttt_ai.kernel.board import Record, mask, play, verdict
from uttt_ai.kernel.compiling import inline, inner
from uttt_ai.kernel.evaluate import evaluate, update
from uttt_ai.kernel.layout import CORRECTIONS, DECISIVE, LOGIT, MAX_DEPTH, MAX_ESTIMATE, PLY, UNKNOWN
from uttt_ai.kernel.patterns import HELD

MAX_HISTORY = 1 << 13
_HISTORY_PER_PLY = 128
_CORRECTION_GRAIN = 32  # corrections are kept finer than scores, so that small steps add up
_MAX_CORRECTION = 2 * LOGIT
_CORRECTION_PACE = 128  # a search of one ply moves a correction by one part in this many
_MAX_LEARNING_PLIES = 12
_HASH = 0x9E3779B1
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


@inline
def _correction_slots(frame: Record) -> tuple[int, int]:
    """Positions share a correction when the same boards are held, or the forced board is the same."""
    held = (mask(frame, HELD) << 9 | mask(frame, HELD + 9)) << 5 | frame.forced << 1 | frame.side
    forced = frame.patterns[frame.forced] << 5 | frame.forced << 1 | frame.side
    return held * _HASH >> 18 & CORRECTIONS - 1, forced * _HASH >> 18 & CORRECTIONS - 1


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
    held, forced = _correction_slots(child)
    correction = (worker.corrections[0, held] + worker.corrections[1, forced]) * worker.correction_weight
    return -(evaluate(worker, child) + correction // (16 * _CORRECTION_GRAIN))


@inline
def rank_moves(worker: Record, frame: Record, start: int, count: int) -> int:
    """Rank the listed moves from `start` on, and return the highest rank."""
    highest = -UNKNOWN
    for index in range(start, count):
        move = move_in(frame.moves[index])
        estimate = look(worker, frame, move)
        rank = estimate + worker.history[frame.side, move] * worker.history_weight // MAX_HISTORY
        frame.moves[index] = pack(rank, estimate, move)
        highest = max(highest, rank)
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
def reduction(worker: Record, depth: int, place: int, gap: int) -> int:
    """Depth to take from the move tried after `place` others, which trails the best by `gap`."""
    lateness = _LOG2[place + 1] * _LOG2[depth // PLY] * worker.reduction_per_lateness // 256
    return worker.reduction_base + min(gap, MAX_ESTIMATE) * worker.reduction_per_gap // LOGIT + lateness


@inline
def learn_order(worker: Record, frame: Record, place: int, depth: int) -> None:
    """Favour the move at `place`, which refuted this position, over those tried before it."""
    bonus = min(depth // PLY, _MAX_LEARNING_PLIES) * _HISTORY_PER_PLY
    for index in range(place + 1):
        move = move_in(frame.moves[index])
        known = worker.history[frame.side, move]
        worker.history[frame.side, move] += (
            bonus if index == place else -bonus
        ) - known * bonus // MAX_HISTORY


@inline
def learn_error(worker: Record, frame: Record, score: int, depth: int) -> None:
    """Move the estimates of positions like this one towards what its search found."""
    if abs(score) < DECISIVE:
        error = max(-LOGIT, min(LOGIT, score - frame.estimate))
        step = error * _CORRECTION_GRAIN * min(depth // PLY, _MAX_LEARNING_PLIES) // _CORRECTION_PACE
        limit = _MAX_CORRECTION * _CORRECTION_GRAIN
        held, forced = _correction_slots(frame)
        worker.corrections[0, held] = max(-limit, min(limit, worker.corrections[0, held] + step))
        worker.corrections[1, forced] = max(-limit, min(limit, worker.corrections[1, forced] + step))
