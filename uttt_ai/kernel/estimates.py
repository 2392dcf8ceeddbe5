"""The estimates of moves. Each iteration meets most positions again, so the table keeps them."""

from uttt_ai.kernel import table
from uttt_ai.kernel.board import Record, pattern_at, play, verdict
from uttt_ai.kernel.compiling import inline, inner
from uttt_ai.kernel.correction import correction
from uttt_ai.kernel.evaluate import evaluate, update
from uttt_ai.kernel.intrinsics import following, lowest_bit, prefetch
from uttt_ai.kernel.layout import UNKNOWN
from uttt_ai.kernel.patterns import PATTERN
from uttt_ai.kernel.simd import prefetch_rows

_LAST_CELL = 1 << 8
_PATTERN_BYTES = PATTERN.itemsize


@inline
def _prefetch_next(worker: Record, frame: Record, move: int) -> None:
    """Start to load what the board's next move will need, since an estimate mostly waits for memory."""
    board = move >> 4 & 15
    old = pattern_at(worker.patterns, frame.patterns[board])
    cell = lowest_bit(old.playable & -2 << (move & 15) | _LAST_CELL)
    pattern = old.after[frame.side, cell]
    prefetch(worker.patterns + pattern * _PATTERN_BYTES)
    if worker.network:
        prefetch_rows(worker.network, board, pattern, frame.patterns[cell] ^ frame.side ^ 1)


@inner
def _evaluate_move(worker: Record, frame: Record, move: int) -> int:
    worker.nodes += 1
    _prefetch_next(worker, frame, move)
    child = play(worker, frame, move)
    score = verdict(worker, child)
    child.proven = score != UNKNOWN
    if child.proven:
        return -score
    table.prefetch_bucket(worker, child, child.forced)
    update(worker, frame, child, move)
    return -evaluate(worker, child)


@inline
def look(worker: Record, frame: Record, move: int) -> int:
    """Play a move and score it for its mover with no search. The child's `proven` says if exactly."""
    score = _evaluate_move(worker, frame, move)
    return score if following(frame).proven else score + correction(worker, frame, move)


@inline
def recall(worker: Record, frame: Record, memo: int, move: int) -> tuple[int, bool]:
    """A move's score with no search, and whether it is exact. `memo` is that of the move's board.

    Exact scores are never kept, so a memo that two threads wrote at once cannot make a false proof.
    """
    score = table.read_memo(memo, move & 15)
    if score == UNKNOWN:
        score = _evaluate_move(worker, frame, move)
        if following(frame).proven:
            return score, True
        table.write_memo(memo, move & 15, score)
    return score + correction(worker, frame, move), False
