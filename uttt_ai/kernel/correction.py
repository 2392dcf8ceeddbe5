"""Correct estimates by how wrong they have proved, in this game, for similar positions."""

from uttt_ai.kernel.board import Record, mask
from uttt_ai.kernel.compiling import inline
from uttt_ai.kernel.layout import CORRECTIONS, DECISIVE, LOGIT, PLY
from uttt_ai.kernel.patterns import HELD

_GRAIN = 32  # corrections are kept finer than scores, so that small steps add up
_MAX_CORRECTION = 2 * LOGIT
_PACE = 128  # a search of one ply moves a correction by one part in this many
_MAX_LEARNING_PLIES = 12
_HASH = 0x9E3779B1


@inline
def _slots(frame: Record) -> tuple[int, int]:
    """Positions share a correction when the same boards are held, or the forced board is the same."""
    held = (mask(frame, HELD) << 9 | mask(frame, HELD + 9)) << 5 | frame.forced << 1 | frame.side
    forced = frame.patterns[frame.forced] << 5 | frame.forced << 1 | frame.side
    return held * _HASH >> 18 & CORRECTIONS - 1, forced * _HASH >> 18 & CORRECTIONS - 1


@inline
def correction(worker: Record, frame: Record) -> int:
    held, forced = _slots(frame)
    learnt = worker.corrections[0, held] + worker.corrections[1, forced]
    return learnt * worker.correction_weight // (16 * _GRAIN)


@inline
def learn_error(worker: Record, frame: Record, score: int, depth: int) -> None:
    """Move the estimates of positions like this one towards what its search found."""
    if abs(score) < DECISIVE:
        error = max(-LOGIT, min(LOGIT, score - frame.estimate))
        step = error * _GRAIN * min(depth // PLY, _MAX_LEARNING_PLIES) // _PACE
        limit = _MAX_CORRECTION * _GRAIN
        held, forced = _slots(frame)
        worker.corrections[0, held] = max(-limit, min(limit, worker.corrections[0, held] + step))
        worker.corrections[1, forced] = max(-limit, min(limit, worker.corrections[1, forced] + step))
