"""How often each move has refuted the one before it, in this search.

The estimates miss the same tactic again and again, so a move with a good history deserves more depth.
"""

from uttt_ai.kernel.board import Record
from uttt_ai.kernel.compiling import inline
from uttt_ai.kernel.layout import PLY
from uttt_ai.kernel.ordering import move_in

MAX_HISTORY = 4096
_MAX_LEARNING_DEPTH = 10 * PLY


@inline
def history_of(worker: Record, frame: Record, move: int) -> int:
    return worker.history[frame.side, frame.played, move]


@inline
def _nudge(worker: Record, frame: Record, move: int, step: int) -> None:
    """Steps shrink towards the limit, so that it is never passed and recent results count most."""
    old = history_of(worker, frame, move)
    worker.history[frame.side, frame.played, move] = old + step - old * abs(step) // MAX_HISTORY


@inline
def learn_cut(worker: Record, frame: Record, place: int, depth: int) -> None:
    """Credit the move at `place`, and blame those tried before it. A first move's cut is little news."""
    pace = worker.history_pace if place else worker.first_history_pace
    step = min(depth, _MAX_LEARNING_DEPTH) * pace // PLY
    _nudge(worker, frame, move_in(frame.moves[place]), step)
    for earlier in range(place):
        _nudge(worker, frame, move_in(frame.moves[earlier]), -step)
