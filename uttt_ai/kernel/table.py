"""The transposition table, shared between threads without locks.

A bucket has two entries: one keeps the deepest result of this search, the other the latest. An
entry is two words, `key ^ data` and `data`, so one that two threads wrote at once matches no key.
"""

from uttt_ai.kernel.board import Record, frame_at, summarise
from uttt_ai.kernel.compiling import entry, inline
from uttt_ai.kernel.intrinsics import shared_load, shared_store
from uttt_ai.kernel.layout import DECISIVE, NO_MOVE

ENTRY_BYTES = 16
BUCKET_BYTES = 2 * ENTRY_BYTES
LOWER, UPPER, PROVEN = 1, 2, 4  # an exact score is both bounds
_AGES = 1 << 24

# Data, from the lowest bit: move (8), flags (3), depth (13), age (24), score (16).
_FLAGS, _DEPTH, _AGE, _SCORE = 8, 11, 24, 48
_TURN_KEY = 0x2545F4914F6CDD1D


@inline
def key_of(worker: Record, frame: Record) -> int:
    return frame.key ^ worker.salt ^ (2 * frame.forced + frame.side + 1) * _TURN_KEY


@inline
def bucket_of(worker: Record, key: int) -> int:
    return worker.table + (key & worker.table_mask) * BUCKET_BYTES


@inline
def probe(worker: Record, key: int) -> int:
    """The data stored for this key; with no flags and no move if there is none."""
    bucket = bucket_of(worker, key)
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
    address = bucket_of(worker, key)
    kept, age = shared_load(address + 8), worker.age & _AGES - 1
    if shared_load(address) ^ kept != key and kept >> _AGE & _AGES - 1 == age and depth_of(kept) > depth:
        address += ENTRY_BYTES
    score += ply * ((score > DECISIVE) - (score < -DECISIVE))
    data = move | flags << _FLAGS | depth << _DEPTH | age << _AGE | score << _SCORE
    shared_store(address, key ^ data)
    shared_store(address + 8, data)


@entry
def remembered_move(worker: Record) -> int:
    """The table's move for the root, or NO_MOVE."""
    root = frame_at(worker.frames, 0)
    summarise(worker, root)
    return move_of(probe(worker, key_of(worker, root)))
