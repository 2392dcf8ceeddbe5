"""Correct estimates by how wrong they have proved, in this search, for similar positions.

Positions share a correction when the same boards are held, when the forced board looks the same, and
when the board just played on does. Each search starts afresh, since what fits one game misleads in another.
"""

from uttt_ai.kernel.board import Record, pattern_at, play
from uttt_ai.kernel.compiling import inline
from uttt_ai.kernel.layout import DECISIVE, FREE, HABITS, LOGIT, PLY
from uttt_ai.kernel.patterns import CLOSED, HELD, WON

_GRAIN = 32  # corrections are kept finer than scores, so that small steps add up
_MAX_CORRECTION = 2 * LOGIT * _GRAIN
_MAX_ERROR = 350
_MAX_LEARNING_PLIES = 10
_HASH = 0x9E3779B1


@inline
def held_slot(boards: int, forced: int, side: int) -> int:
    """The forced board comes in last, so that the slots of one position's children share a cache line."""
    return ((boards >> HELD & 0x3FFFF) << 1 | side) * _HASH >> 18 & HABITS - 1 ^ forced


@inline
def board_slot(pattern: int, board: int, side: int) -> int:
    return (pattern << 5 | board << 1 | side) * _HASH >> 18 & HABITS - 1


@inline
def _slots(frame: Record) -> tuple[int, int, int]:
    return (
        held_slot(frame.boards, frame.forced, frame.side),
        board_slot(frame.patterns[frame.forced], frame.forced, frame.side),
        board_slot(frame.patterns[frame.played], frame.played, frame.side),
    )


@inline
def _slots_after(worker: Record, frame: Record, move: int) -> tuple[int, int, int]:
    """Most moves decide no board, and their slots follow without the cost of playing them."""
    board, cell, side = move >> 4 & 15, move & 15, frame.side ^ 1
    pattern = pattern_at(worker.patterns, frame.patterns[board]).after[frame.side, cell]
    if pattern >= WON:
        return _slots(play(worker, frame, move))
    forced = FREE if frame.boards >> CLOSED + cell & 1 else cell
    target = frame.patterns[forced]
    return (
        held_slot(frame.boards, forced, side),
        board_slot(pattern if cell == board else target, forced, side),
        board_slot(pattern, board, side),
    )


@inline
def correction(worker: Record, frame: Record, move: int) -> int:
    """What to add to the estimate of a move, for its mover."""
    held, forced, played = _slots_after(worker, frame, move)
    learnt = worker.corrections[0, held] + worker.corrections[1, forced] + worker.corrections[2, played]
    return worker.optimism - learnt * worker.correction_weight // (16 * _GRAIN)


@inline
def learn_error(worker: Record, frame: Record, score: int, depth: int) -> None:
    """Move the estimates of positions like this one towards what its search found."""
    if abs(score) < DECISIVE:
        error = max(-_MAX_ERROR, min(_MAX_ERROR, score - frame.estimate))
        step = error * _GRAIN * min(depth // PLY, _MAX_LEARNING_PLIES) * worker.correction_pace
        step = step + (1 << 13) >> 14
        for kind, slot in enumerate(_slots(frame)):
            learnt = worker.corrections[kind, slot] + step
            worker.corrections[kind, slot] = max(-_MAX_CORRECTION, min(_MAX_CORRECTION, learnt))
