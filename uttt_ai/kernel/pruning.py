"""How much depth a move deserves, and how far outside the window a score may be taken on trust."""

import numpy as np

from uttt_ai.kernel.board import Record
from uttt_ai.kernel.compiling import inline
from uttt_ai.kernel.layout import LOGIT, MAX_DEPTH, MAX_ESTIMATE, PLY

_MAX_DEFICIT = 2 * LOGIT
_MAX_LEAD = LOGIT
_USUAL_SPREAD = 256
_LOG2 = np.round(16 * np.log2(np.maximum(1, np.arange(MAX_DEPTH // PLY + 2)))).astype(np.uint8)


@inline
def set_spread(worker: Record, frame: Record, cells_gone: int) -> None:
    frame.spread = worker.spread_base + worker.spread_per_ply * cells_gone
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
