import random
import threading
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import replace

import pytest

from benchmarks.search import search_bench
from tests.uttt_ai.positions import NO_HURRY, cells_in_play, position_of, random_game, solve
from tests.vectors import SOLVED
from uttt import ALL_RULES, PRESETS, Game, Position, Rules
from uttt_ai import LEVELS, Engine

OPENING = Game.from_moves("55 51 12 23").position
SOLVER_CELLS = 11  # as many as the plain solver manages quickly


@pytest.fixture(scope="module")
def engine():
    return Engine()


@pytest.mark.parametrize("threads", [1, 2])
def test_it_proves_every_solved_position_and_plays_a_best_move(threads):
    engine = Engine(threads=threads)
    for vector in SOLVED:
        found = engine.analyse(position_of(vector), movetime_ms=NO_HURRY)
        best = max(vector["values"].values())
        assert (found.proven, vector["values"][str(found.best)]) == (best, best), vector
        assert found.win_chance == (best + 1) / 2


@pytest.mark.parametrize("nodes", [1, 30, 300, 3000])
def test_a_search_cut_short_claims_no_false_proof(engine, nodes):
    for vector in SOLVED:
        position = position_of(vector)
        for move in position.legal_moves:
            if not (after := position.play(move)).outcome:
                proven = engine.analyse(after, movetime_ms=NO_HURRY, nodes=nodes).proven
                assert proven in (None, -vector["values"][str(move)]), (vector, move)


@pytest.mark.sweep
@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_endgames_agree_with_a_plain_solver(engine, rules):
    rng, checked = random.Random(0), 0
    for _ in range(12):
        *unfinished, _end = random_game(rules, rng)
        for position in unfinished:
            if cells_in_play(position) <= SOLVER_CELLS:
                found = engine.analyse(position, movetime_ms=NO_HURRY)
                assert found.proven == solve(position) == -solve(position.play(found.best)), position
        # Games for a board or two end long before the cells run out, with a win in one.
        if _end.outcome.winner is unfinished[-1].turn:
            found = engine.analyse(unfinished[-1], movetime_ms=NO_HURRY)
            assert (found.proven, unfinished[-1].play(found.best).outcome.winner) == (1, _end.outcome.winner)
            checked += 1
    assert checked


def test_the_line_is_legal_and_starts_with_the_best_move(engine):
    found = engine.analyse(OPENING, movetime_ms=NO_HURRY, nodes=20_000)
    assert found.line[0] == found.best
    assert Game.from_moves(f"55 51 12 23 {' '.join(map(str, found.line))}").position.ply > 6
    assert found.proven is None
    assert 0.2 < found.win_chance < 0.8
    assert 20_000 <= found.nodes < 21_000


def test_a_search_bounded_by_nodes_learns_nothing_from_other_searches():
    fresh = Engine(table_mb=1).analyse(OPENING, movetime_ms=NO_HURRY, nodes=5000)
    used = Engine(table_mb=1, threads=2)
    used.analyse(OPENING, movetime_ms=NO_HURRY, nodes=300_000)
    used.analyse(replace(OPENING, rules=PRESETS["crazy"]), movetime_ms=5)
    used.analyse(OPENING, movetime_ms=20)
    assert used.analyse(OPENING, movetime_ms=NO_HURRY, nodes=5000) == fresh


def test_an_engine_that_has_played_other_games_proves_an_endgame_as_a_new_one_does():
    used = Engine()
    for endgame in map(position_of, SOLVED[::8]):
        used.analyse(Game.from_moves("55", endgame.rules).position, movetime_ms=NO_HURRY, nodes=200_000)
        assert used.analyse(endgame, movetime_ms=NO_HURRY) == Engine().analyse(endgame, movetime_ms=NO_HURRY)


def test_a_proof_under_one_rule_set_is_not_used_under_another(engine):
    results = set()
    for vector in SOLVED[:40]:
        if vector["rules"] == "standard":
            for rules in (PRESETS["codingame"], Rules()):
                position = replace(position_of(vector), rules=rules)
                proven = engine.analyse(position, movetime_ms=NO_HURRY).proven
                assert proven == Engine(table_mb=1).analyse(position, movetime_ms=NO_HURRY).proven
                results.add((vector["moves"], proven))
    assert len(results) > len(dict(results))  # the rules did change some results


@pytest.mark.parametrize("threads", [1, 2])
def test_stop_ends_the_running_search_and_not_the_next(threads):
    engine = Engine(threads=threads)
    with ThreadPoolExecutor() as pool:
        running = pool.submit(engine.analyse, OPENING, movetime_ms=NO_HURRY)
        while not wait([running], timeout=0.01).done:  # which also needs the search to release the GIL
            engine.stop()
    assert running.result().best in OPENING.legal_moves
    engine.stop()
    assert engine.analyse(OPENING, movetime_ms=NO_HURRY, nodes=5000).nodes >= 5000


def test_with_no_time_at_all_there_is_still_a_move(engine):
    assert engine.choose(Position(), LEVELS["max"], movetime_ms=0) in Position().legal_moves


def test_engines_running_at_once_do_not_disturb_each_other():
    positions = [replace(OPENING, rules=rules) for rules in PRESETS.values()]
    together = threading.Barrier(len(positions))

    def analyse(position):
        return Engine(table_mb=1).analyse(position, movetime_ms=NO_HURRY, nodes=100_000)

    def analyse_together(position):
        together.wait()
        return analyse(position)

    with ThreadPoolExecutor(len(positions)) as pool:
        assert list(pool.map(analyse_together, positions)) == [analyse(position) for position in positions]


def test_a_finished_game_is_refused(engine):
    finished = random_game(Rules(), random.Random(0))[-1]
    with pytest.raises(ValueError, match="game is over"):
        engine.analyse(finished, movetime_ms=1)
    with pytest.raises(ValueError, match="game is over"):
        engine.choose(finished, LEVELS["easy"], movetime_ms=1)


@pytest.mark.parametrize("setting", ["table_mb", "threads"])
def test_a_bad_setting_is_named(setting):
    with pytest.raises(ValueError, match=setting):
        Engine(**{setting: 0})


def test_the_bench_signature_repeats_and_follows_the_search():
    steps = []
    first = search_bench(lambda *step: steps.append(step), depth=6)
    assert first.signature == search_bench(depth=6).signature != search_bench(depth=7).signature
    assert steps[-1][1] == steps[-1][2]
