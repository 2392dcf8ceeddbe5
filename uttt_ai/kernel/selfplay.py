"""The engine plays itself and labels the positions that it meets."""

import numpy as np

from uttt_ai.kernel.board import Record, frame_at, list_moves, play, summarise, verdict
from uttt_ai.kernel.compiling import entry, inner
from uttt_ai.kernel.intrinsics import copy, record_reader
from uttt_ai.kernel.layout import FREE, MAX_PLY, SAMPLE, UNKNOWN
from uttt_ai.kernel.root import think

MAX_OPENING = 10  # random moves that start a game
SLIP_CHANCE = 0.02  # of a random move later on
# A search estimates mostly positions that follow a bad move, which good games seldom show. So
# games also take detours: a random move or two, one label, and back.
DETOUR_CHANCE = 0.7
LONGER_DETOUR_CHANCE = 0.3
MAX_SAMPLES = 2 * MAX_PLY  # from one game
BEST, RANDOM, DETOUR = 0, 1, 2  # what followed a sample: `SAMPLE["kind"]`

sample_at = record_reader(SAMPLE)


@inner
def _advance(worker: Record, root: Record, move: int) -> int:
    """Make the position after `move` the root, and return its verdict."""
    child = play(worker, root, move)
    copy(root.patterns, child.patterns)
    root.side, root.forced, root.boards = child.side, child.forced, child.boards
    return verdict(worker, root)


@inner
def _random_move(worker: Record, root: Record) -> int:
    return root.moves[np.random.randint(0, list_moves(worker, root))]


@inner
def _label(worker: Record, root: Record, sample: Record, kind: int) -> None:
    worker.age += 1
    think(worker)
    for board in range(9):
        sample.patterns[board] = root.patterns[board]
    sample.side, sample.forced, sample.kind = root.side, root.forced, kind
    sample.score, sample.proven = worker.score, worker.proven


@inner
def _return_to(worker: Record, root: Record, sample: Record) -> None:
    for board in range(9):
        root.patterns[board] = sample.patterns[board]
    root.side, root.forced = sample.side, sample.forced
    summarise(worker, root)


@entry
def play_game(worker: Record, samples: int, seed: int) -> tuple[int, int]:
    """Play a game, writing samples at the address given. Return their number and X's final score."""
    np.random.seed(seed)
    root = frame_at(worker.frames, 0)
    for board in range(9):
        root.patterns[board] = 0
    root.side, root.forced = 0, FREE
    summarise(worker, root)
    opening = np.random.randint(0, MAX_OPENING + 1)
    count, score = 0, UNKNOWN
    while score == UNKNOWN:
        at_random = opening > 0 or np.random.random() < SLIP_CHANCE
        here = sample_at(samples, count)
        _label(worker, root, here, RANDOM if at_random else BEST)
        count += 1
        move = _random_move(worker, root) if at_random else worker.best
        if opening <= 0 and np.random.random() < DETOUR_CHANCE:
            reached = _advance(worker, root, _random_move(worker, root))
            if reached == UNKNOWN and np.random.random() < LONGER_DETOUR_CHANCE:
                reached = _advance(worker, root, _random_move(worker, root))
            if reached == UNKNOWN:
                _label(worker, root, sample_at(samples, count), np.int64(DETOUR))
                count += 1
            _return_to(worker, root, here)
        score = _advance(worker, root, move)
        opening -= 1
    return count, -score if root.side else score
