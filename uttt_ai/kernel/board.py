"""Moves and results, on frames. The rules come from the worker's tables."""

from typing import Any

from uttt.rules import FULL
from uttt_ai.kernel.compiling import entry, inline, inner
from uttt_ai.kernel.intrinsics import bit_count, copy, following, lowest_bit, record_reader, rotated
from uttt_ai.kernel.layout import FRAME, FREE, MAX_PLY, UNKNOWN, WIN
from uttt_ai.kernel.patterns import CLOSED, HELD, PATTERN, REACHABLE, THREATENED

Record = Any  # a numpy record, which numba passes by address

frame_at = record_reader(FRAME)
pattern_at = record_reader(PATTERN)
_KEY_TWIST = 7  # bits by which a pattern's key turns for each board


@inline
def mask(frame: Record, offset: int) -> int:
    """One of the frame's masks of boards."""
    return frame.boards >> (offset & 63) & FULL


@inline
def playable_boards(frame: Record) -> int:
    return FULL & ~mask(frame, CLOSED) if frame.forced == FREE else 1 << (frame.forced & 15)


@inline
def playable_cells(worker: Record, frame: Record, board: int) -> int:
    return pattern_at(worker.patterns, frame.patterns[board]).playable


@inline
def summarise(worker: Record, frame: Record) -> None:
    """Work out the masks and the key of a frame whose patterns were set from outside."""
    frame.boards = frame.key = 0
    for board in range(9):
        pattern = pattern_at(worker.patterns, frame.patterns[board])
        frame.boards |= pattern.flags << board
        frame.key ^= rotated(pattern.key, _KEY_TWIST * board)


@inline
def play(worker: Record, frame: Record, move: int) -> Record:
    """Write the position after a legal move into the next frame, all but its accumulator."""
    board, cell = move >> 4 & 15, move & 15
    old = pattern_at(worker.patterns, frame.patterns[board])
    number = old.after[frame.side, cell]
    new = pattern_at(worker.patterns, number)
    boards = frame.boards ^ (old.flags ^ new.flags) << board
    child = following(frame)
    copy(child.patterns, frame.patterns)
    child.patterns[board] = number
    child.key = frame.key ^ rotated(old.key ^ new.key, _KEY_TWIST * board)
    child.played = board
    child.side = frame.side ^ 1
    child.ply = frame.ply + 1
    child.forced = FREE if boards >> CLOSED + cell & 1 else cell
    child.boards = boards
    return child


@inline
def result(worker: Record, frame: Record) -> int:
    """The score of a finished game, or UNKNOWN while it goes on."""
    mine, theirs = mask(frame, HELD + 9 * frame.side), mask(frame, HELD + 9 - 9 * frame.side)
    if worker.meets_goal[mine] | worker.meets_goal[theirs]:
        return (worker.meets_goal[mine] - worker.meets_goal[theirs]) * (WIN - frame.ply)
    if mask(frame, CLOSED) != FULL:
        return UNKNOWN
    lead = bit_count(mine) - bit_count(theirs)
    return worker.most_wins * ((lead > 0) - (lead < 0)) * (WIN - frame.ply)


@inline
def best_case(worker: Record, frame: Record, side: int) -> int:
    """The most that `side` can still get, however badly the other plays: 1, 0 for a draw, or -1."""
    reachable = mask(frame, REACHABLE + 9 * side)
    if worker.meets_goal[reachable]:
        return 1
    lead = bit_count(reachable) - bit_count(mask(frame, HELD + 9 - 9 * side))
    return worker.most_wins * ((lead > 0) - (lead < 0))


@inline
def verdict(worker: Record, frame: Record) -> int:
    """The exact score if it is plain without a search, or UNKNOWN."""
    score = result(worker, frame)
    if score != UNKNOWN:
        return score
    finishers = worker.finishers[mask(frame, HELD + 9 * frame.side)]
    if finishers & mask(frame, THREATENED + 9 * frame.side) & playable_boards(frame):
        return WIN - frame.ply - 1
    mine, theirs = best_case(worker, frame, frame.side), best_case(worker, frame, frame.side ^ 1)
    if mine + theirs == 0:
        # The result is settled but its date is not, so it ranks below any win that has one.
        return mine * (WIN - MAX_PLY - frame.ply)
    return UNKNOWN


@inline
def list_moves(worker: Record, frame: Record) -> int:
    """Fill `frame.moves` and return their number. The game must not be over."""
    count = 0
    boards = playable_boards(frame)
    while boards:
        board = lowest_bit(boards)
        boards &= boards - 1
        cells = playable_cells(worker, frame, board)
        while cells:
            frame.moves[count] = board << 4 | lowest_bit(cells)
            cells &= cells - 1
            count += 1
    return count


@inner
def _count(worker: Record, frame: Record, depth: int) -> int:
    if depth == 0:
        return 1
    if result(worker, frame) != UNKNOWN:
        return 0
    moves = list_moves(worker, frame)
    if depth == 1:
        return moves
    total = 0
    for index in range(moves):
        total += _count(worker, play(worker, frame, frame.moves[index]), depth - 1)
    return total


@entry
def count_sequences(worker: Record, depth: int) -> int:
    """The number of legal sequences of exactly `depth` moves from the root."""
    root = frame_at(worker.frames, 0)
    summarise(worker, root)
    return _count(worker, root, depth)
