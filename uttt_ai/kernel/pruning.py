"""How much depth a move deserves, and how far outside the window a score may be taken on trust."""

import numpy as np

from uttt_ai.kernel.board import Record, playable_cells
from uttt_ai.kernel.compiling import inline
from uttt_ai.kernel.history import MAX_HISTORY, history_of
from uttt_ai.kernel.intrinsics import bit_count
from uttt_ai.kernel.layout import LOGIT, MAX_DEPTH, MAX_ESTIMATE, PLY

_MAX_DEFICIT = 2 * LOGIT
_MAX_LEAD = LOGIT
_USUAL_SPREAD = 256
_USUAL_REPLIES = 6
_LOG2 = np.round(16 * np.log2(np.maximum(1, np.arange(MAX_DEPTH // PLY + 2)))).astype(np.uint8)


@inline
def set_spread(worker: Record, frame: Record) -> None:
    cells_gone = 81
    for board in range(9):
        cells_gone -= bit_count(playable_cells(worker, frame, board))
    cells_gone = min(cells_gone, worker.widest_spread_at)
    frame.spread = worker.spread_base + worker.spread_growth * cells_gone * cells_gone // _USUAL_SPREAD
    frame.inverse_spread = _USUAL_SPREAD * _USUAL_SPREAD // frame.spread


@inline
def _in_spreads(frame: Record, difference: int) -> int:
    return difference * frame.inverse_spread // _USUAL_SPREAD


@inline
def margin(frame: Record, base: int, per_ply: int, depth: int) -> int:
    """How far a search of `depth` can be expected to move a score."""
    return (base + per_ply * depth // PLY) * frame.spread // _USUAL_SPREAD


@inline
def extension(worker: Record, frame: Record, lead: int) -> int:
    """Depth to give a move that looks `lead` better than any other, and so is all but forced."""
    return min(worker.most_lead_extension, _in_spreads(frame, lead) * worker.extension_per_lead // LOGIT)


@inline
def reduction(worker: Record, frame: Record, depth: int, place: int, gap: int, deficit: int) -> int:
    """Depth to take from the move after `place` others, `gap` behind the best and `deficit` behind alpha."""
    lateness = _LOG2[place + 1] * _LOG2[depth // PLY] * worker.reduction_per_lateness // (16 * 16)
    trailing = min(_in_spreads(frame, gap), MAX_ESTIMATE) * worker.reduction_per_gap
    trailing += max(-_MAX_LEAD, min(_MAX_DEFICIT, _in_spreads(frame, deficit))) * worker.reduction_per_deficit
    return trailing // LOGIT + lateness


@inline
def move_reduction(worker: Record, frame: Record, move: int, killer: int) -> int:
    """More depth to take from a move that allows many replies, and less from one that has cut before."""
    replies = bit_count(playable_cells(worker, frame, move & 15))
    cost = (replies - _USUAL_REPLIES) * worker.reduction_per_reply if replies else worker.free_reply_reduction
    credit = history_of(worker, frame, move) * worker.history_credit // MAX_HISTORY
    return cost - credit - worker.killer_credit * (move == killer)
