"""The transposition table, shared between threads without locks.

A bucket has two entries: one keeps the deepest result of this search, the other the latest. An
entry is two words, `key ^ data` and `data`, so one that two threads wrote at once matches no key.
The other half of the bucket's cache line is a *memo*: a key, and the estimate of each cell of one board.
"""

from uttt_ai.kernel.board import Record, frame_at, summarise
from uttt_ai.kernel.compiling import entry, inline
from uttt_ai.kernel.intrinsics import (
    prefetch,
    shared_load,
    shared_load_short,
    shared_store,
    shared_store_short,
)
from uttt_ai.kernel.layout import DECISIVE, NO_MOVE, UNKNOWN

ENTRY_BYTES = 16
_MEMO = 2 * ENTRY_BYTES  # where in its bucket a memo starts
BUCKET_BYTES = 64
_NO_ESTIMATES = UNKNOWN * 0x0001_0001_0001_0001
LOWER, UPPER, PROVEN = 1, 2, 4  # an exact score is both bounds
_AGES = 1 << 24

# Data, from the lowest bit: move (8), flags (3), depth (13), age (24), score (16).
_FLAGS, _DEPTH, _AGE, _SCORE = 8, 11, 24, 48
_TURN_KEY = 0x2545F4914F6CDD1D


@inline
def _key_on(worker: Record, frame: Record, board: int) -> int:
    return frame.key ^ worker.salt ^ (2 * board + frame.side + 1) * _TURN_KEY


@inline
def key_of(worker: Record, frame: Record) -> int:
    return _key_on(worker, frame, frame.forced)


@inline
def _bucket_of(worker: Record, key: int) -> int:
    return worker.table + (key & worker.table_mask) * BUCKET_BYTES


@inline
def prefetch_bucket(worker: Record, frame: Record, board: int) -> None:
    """Start to load the memo of `board`. That of the forced board comes with the frame's entry."""
    prefetch(_bucket_of(worker, _key_on(worker, frame, board)))


@inline
def probe(worker: Record, key: int) -> int:
    """The data stored for this key; with no flags and no move if there is none."""
    bucket = _bucket_of(worker, key)
    for address in (bucket, bucket + ENTRY_BYTES):
        data = shared_load(address + 8)
        if shared_load(address) ^ data == key:
            return data
    return NO_MOVE


@inline
def move_of(data: int) -> int:
    return data & 255


@inline
def flags_of(data: int) -> int:
    return data >> _FLAGS & 7


@inline
def depth_of(data: int) -> int:
    return data >> _DEPTH & (1 << _AGE - _DEPTH) - 1


@inline
def score_of(data: int, ply: int) -> int:
    """A win is stored by its distance from its own position, and used by that from the root."""
    score = data >> _SCORE
    return score - ply * ((score > DECISIVE) - (score < -DECISIVE))


@inline
def store(worker: Record, key: int, ply: int, move: int, flags: int, depth: int, score: int) -> None:
    address = _bucket_of(worker, key)
    kept, age = shared_load(address + 8), worker.age & _AGES - 1
    if shared_load(address) ^ kept != key and kept >> _AGE & _AGES - 1 == age and depth_of(kept) > depth:
        address += ENTRY_BYTES
    score += ply * ((score > DECISIVE) - (score < -DECISIVE))
    data = move | flags << _FLAGS | depth << _DEPTH | age << _AGE | score << _SCORE
    shared_store(address, key ^ data)
    shared_store(address + 8, data)


@inline
def memo_of(worker: Record, frame: Record, board: int) -> int:
    """The address of the estimates of the frame's moves on `board`. Another position's are wiped first."""
    key = _key_on(worker, frame, board)
    address = _bucket_of(worker, key) + _MEMO
    if shared_load(address) != key:
        for offset in (8, 16, 24):
            shared_store(address + offset, _NO_ESTIMATES)
        shared_store(address, key)
    return address + 8


@inline
def read_memo(memo: int, cell: int) -> int:
    return shared_load_short(memo + 2 * cell)


@inline
def write_memo(memo: int, cell: int, estimate: int) -> None:
    shared_store_short(memo + 2 * cell, estimate)


@entry
def remembered_move(worker: Record) -> int:
    """The table's move for the root, or NO_MOVE."""
    root = frame_at(worker.frames, 0)
    summarise(worker, root)
    return move_of(probe(worker, key_of(worker, root)))
