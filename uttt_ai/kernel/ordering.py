"""Which moves to try first.

An estimate costs less than a wrong first guess, so moves are ranked by the positions they lead to.
A ranked move is one integer, so that sorting needs no second array: rank, then estimate, then move.
Rank and estimate differ only for the table's move, and at the root by the move's whim.
"""

from uttt_ai.kernel import table
from uttt_ai.kernel.board import Record, play, playable_boards, playable_cells
from uttt_ai.kernel.compiling import inline
from uttt_ai.kernel.correction import board_slot, held_slot
from uttt_ai.kernel.estimates import recall
from uttt_ai.kernel.intrinsics import lowest_bit
from uttt_ai.kernel.layout import FREE, INFINITE, NO_MOVE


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
def _killer_slot(frame: Record) -> int:
    if frame.forced == FREE:
        return held_slot(frame.boards, FREE, frame.side)
    return board_slot(frame.patterns[frame.forced], frame.forced, frame.side)


@inline
def remember_killer(worker: Record, frame: Record, move: int) -> None:
    worker.killers[_killer_slot(frame)] = move


@inline
def killer_of(worker: Record, frame: Record) -> int:
    """The move that last cut on a board that looked like this one. It may be illegal here."""
    return worker.killers[_killer_slot(frame)] & 255


@inline
def try_killer(worker: Record, frame: Record) -> tuple[int, bool]:
    """`recall` the killer move. -INFINITE if it is illegal."""
    move = killer_of(worker, frame)
    board = move >> 4
    if playable_boards(frame) >> board & playable_cells(worker, frame, board) >> (move & 15) & 1:
        return recall(worker, frame, table.memo_of(worker, frame, board), move)
    return -INFINITE, False


@inline
def rank_moves(worker: Record, frame: Record, first: int) -> tuple[int, int, int]:
    """Fill `frame.moves`, with `first` ranked highest. Return their number, and the two best estimates."""
    if first != NO_MOVE:
        child = play(worker, frame, first)
        table.prefetch_bucket(worker, child, child.forced)
    if frame.forced == FREE:
        for board in range(9):
            table.prefetch_bucket(worker, frame, board)
    count, highest, second = 0, -INFINITE, -INFINITE
    boards = playable_boards(frame)
    while boards:
        board = lowest_bit(boards)
        boards &= boards - 1
        cells, memo = playable_cells(worker, frame, board), table.memo_of(worker, frame, board)
        while cells:
            move = board << 4 | lowest_bit(cells)
            cells &= cells - 1
            estimate, _ = recall(worker, frame, memo, move)
            frame.moves[count] = pack(INFINITE if move == first else estimate, estimate, move)
            count += 1
            highest, second = max(highest, estimate), max(second, min(highest, estimate))
    return count, highest, second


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
