"""The kernels' rules, held to the core's and to the vectors."""

import gc
import random
import weakref
from itertools import pairwise

import numpy as np
import pytest

from tests.uttt_ai.positions import position_of, random_game
from tests.vectors import GAMES, PERFT, SOLVED
from uttt import ALL_RULES, Game, Rules
from uttt_ai.kernel import board, evaluate, patterns
from uttt_ai.kernel.compiling import entry
from uttt_ai.kernel.layout import DECISIVE, FREE, MAX_ESTIMATE, UNKNOWN
from uttt_ai.kernel.worker import UNLIMITED, Worker, encode, new_table
from uttt_ai.perft import KERNEL_DEPTH, count_by_move
from uttt_ai.shipped import shipped_network

MAX_SEQUENCES = 40_000_000


@entry
def step(worker, move):
    """Play a move from the root into the next frame, and return the result there."""
    root = board.frame_at(worker.frames, 0)
    board.summarise(worker, root)
    evaluate.refresh(worker, root)
    child = board.play(worker, root, move)
    evaluate.update(worker, root, child, move)
    return board.result(worker, child)


def worker_for(rules, network=None):
    worker = Worker(new_table(1))
    worker.prepare(rules, network)
    return worker


def test_move_counts_agree_with_the_vectors():
    for vector in PERFT:
        position = position_of(vector)
        for depth, expected in enumerate(vector["nodes"], start=1):
            if expected <= MAX_SEQUENCES:
                counts = count_by_move(position, depth)
                assert sum(counts.values()) == expected, (vector, depth, counts)


def test_a_count_deeper_than_one_kernel_call_is_the_same():
    position = random_game(Rules(), random.Random(1))[-9]
    worker = worker_for(position.rules)
    worker.load(position)
    depth = KERNEL_DEPTH + 2
    assert sum(count_by_move(position, depth).values()) == worker.count_sequences(depth) > 0


@pytest.mark.sweep
@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_each_move_reaches_the_position_that_the_core_does(rules):
    worker = worker_for(rules, shipped_network(rules))
    games = [
        Game.from_moves(v["moves"], rules).positions() for v in GAMES if Rules.parse(v["rules"]) == rules
    ]
    for game in [*games, random_game(rules, random.Random(0))]:
        for before, after in pairwise(game):
            worker.load(before)
            assert worker.count_sequences(1) == len(before.legal_moves)
            result = step(worker.state, encode(after.last_move))
            played = worker.frames[1].copy()
            worker.load(after)
            worker.estimate()  # builds the root afresh
            for field in ("patterns", "boards", "key", "side", "accumulator"):
                assert np.array_equal(played[field], worker.root[field]), (field, after)
            if after.outcome:
                assert result != UNKNOWN
                assert np.sign(result) == {after.turn: 1, None: 0, before.turn: -1}[after.outcome.winner]
            else:
                assert result == UNKNOWN
                assert played["forced"] == (after.forced_board - 1 if after.forced_board else FREE)


def test_a_worker_keeps_alive_the_tables_that_it_points_to():
    # Two threads may each build a table, and the cache keeps only one of them.
    worker = worker_for(Rules())
    table = weakref.ref(patterns.pattern_table(Rules()))
    patterns._pattern_table.cache_clear()
    gc.collect()
    assert table() is not None
    assert worker.state["patterns"] == table().ctypes.data


def searched_twice(position, spoil):
    """Search, then search again with only the table's memos left, after `spoil` has had their estimates."""
    shared = new_table(1)
    worker = Worker(shared)
    buckets = shared.view(np.int16).reshape(len(shared), -1)
    results = []
    for _ in range(2):
        worker.prepare(position.rules, shipped_network(position.rules))
        worker.load(position)
        worker.limit(UNLIMITED, None, 8 if spoil is None else None)
        worker.think()
        results.append(worker.state.copy())
        buckets[:, :16] = 0
        if spoil:
            buckets[:, 20:] = spoil(buckets[:, 20:].shape)
    return results


def test_memos_save_work_and_change_no_result():
    first, second = searched_twice(Game.from_moves("55 51 12 23").position, None)
    assert (second["best"], second["score"]) == (first["best"], first["score"])
    assert second["nodes"] < first["nodes"] / 2


def test_memos_that_threads_have_garbled_make_no_false_proof():
    rng = np.random.default_rng(0)
    for vector in SOLVED[::4]:
        _, found = searched_twice(
            position_of(vector), lambda shape: rng.integers(-MAX_ESTIMATE, MAX_ESTIMATE, shape)
        )
        result = int(found["score"] > DECISIVE) - int(found["score"] < -DECISIVE)
        assert (found["proven"], result) == (True, max(vector["values"].values())), vector
