import random
import shlex
import sys
from functools import partial
from types import SimpleNamespace

import pytest

from tests.uttt_ai.positions import NO_HURRY, random_game
from uttt import Game, Rules, Side
from uttt_ai import LEVELS, Engine
from uttt_ai.arena.match import play_match
from uttt_ai.arena.openings import UNBALANCED_COUNT, find_unbalanced, unbalanced_openings
from uttt_ai.arena.openspiel import MctsPlayer
from uttt_ai.arena.players import CarefulBeginner, EnginePlayer, RandomPlayer
from uttt_ai.arena.program import ProgramPlayer
from uttt_ai.arena.score import LLR_BOUND, Score, expected_score
from uttt_ai.coach.symmetry import position_id

EASY = partial(EnginePlayer, LEVELS["easy"], NO_HURRY, table_mb=1)


def program(code, timeout_ms=NO_HURRY):
    """A program that answers the first, untimed question, and then runs `code`."""
    script = f"import sys, time\ninput()\nprint('{{\"best\": 55}}', flush=True)\ninput()\n{code}"
    return partial(ProgramPlayer, shlex.join([sys.executable, "-c", script]), timeout_ms)


def test_a_pair_shares_its_opening_and_swaps_sides():
    pairs = list(play_match(EASY, RandomPlayer, Rules(), pairs=5))
    for as_x, as_o in pairs:
        assert (as_x.first_side, as_o.first_side) == (Side.X, Side.O)
        assert as_x.game.moves[:4] == as_o.game.moves[:4]
        assert sum(map(len, as_x.seconds)) == len(as_x.game.moves) - 4
        assert as_o.winner is as_o.game.position.outcome.winner
    assert len({as_x.game.moves[:4] for as_x, _ in pairs}) == 5


def test_a_seed_gives_the_same_games_with_any_number_of_jobs():
    def games(**options):
        return [r.game for pair in play_match(EASY, EASY, Rules(), pairs=4, **options) for r in pair]

    assert games(seed=1) == games(seed=1, jobs=3) != games(seed=2)


def test_an_opening_never_ends_the_game():
    for as_x, _ in play_match(RandomPlayer, RandomPlayer, Rules(goal="1"), pairs=20, opening_plies=20):
        assert len(as_x.game.moves) > 20


@pytest.mark.parametrize(
    ("opponent", "reason"),
    [
        (program("sys.exit(1)"), "exited"),
        (program("time.sleep(600)", timeout_ms=50), "gave no answer"),
        (program("print('hello')"), "'hello', which has no best move"),
        (program("print('[]')"), "no best move"),
        (program("print('{\"best\": null}')"), "no best move"),
        (program("while True: print('x' * 999, end='')"), "no best move"),
        (program("while True: print('{\"best\": 11}', flush=True)"), "is illegal"),
    ],
)
def test_a_program_that_fails_loses_that_game_and_gets_a_fresh_start(opponent, reason):
    (pair,) = play_match(EASY, opponent, Rules(), pairs=1)
    for record in pair:
        assert record.points == 1
        assert reason in record.forfeit


@pytest.mark.needs("pyspiel")
def test_mcts_follows_free_moves_and_plays_legally():
    # Its moves depend on the clock, and a short game may have no free move.
    pairs = play_match(partial(MctsPlayer, 1), RandomPlayer, Rules(), pairs=5, opening_plies=0)
    records = [record for pair in pairs for record in pair]
    assert [record.forfeit for record in records] == [None] * 10
    assert any(p.forced_board is None for record in records for p in record.game.positions()[1:-1])


@pytest.mark.needs("pyspiel")
def test_mcts_searches_again_when_its_time_passes_before_it_starts(monkeypatch):
    import pyspiel

    real = pyspiel.MCTSBot

    def starved_once(*arguments, **options):
        first = iter([real(*arguments, max_wall_clock_time=1e-9)])
        later = real(*arguments, **options)
        return SimpleNamespace(mcts_search=lambda state: next(first, later).mcts_search(state))

    monkeypatch.setattr(pyspiel, "MCTSBot", starved_once)
    game = Game.from_moves("55")
    assert MctsPlayer(1).move(game, random.Random(0)) in game.position.legal_moves


def test_the_careful_beginner_takes_a_win_in_one():
    positions = random_game(Rules(goal="2"), random.Random(0))
    game = Game.from_moves([position.last_move for position in positions[1:-1]], "goal=2")
    move = CarefulBeginner().move(game, random.Random(0))
    assert game.play(move).position.outcome.winner is game.position.turn


def simulated(elo, rng):
    return [float(rng.random() < expected_score(elo)) for _ in range(2)]


def test_the_interval_holds_the_true_score_19_times_in_20():
    rng, held = random.Random(0), 0
    for _ in range(400):
        score = Score()
        for _ in range(100):
            score.add(*simulated(100, rng))
        low, high = score.interval
        held += low <= expected_score(100) <= high
    assert 0.92 < held / 400 < 0.98


def test_a_clean_sweep_is_not_called_certain():
    score = Score()
    for _ in range(5):
        score.add(1, 1)
    assert str(score).startswith("+10 =0 -0, score 100.0%")
    assert score.interval[0] < 0.8


@pytest.mark.parametrize("truth", [0, 50])
def test_the_sequential_test_seldom_errs(truth):
    rng, errors = random.Random(0), 0
    for _ in range(100):
        score = Score()
        while abs(ratio := score.log_likelihood_ratio(0, 50)) < LLR_BOUND:
            score.add(*simulated(truth, rng))
        errors += (ratio > 0) != (truth == 50)
    assert errors <= 10


def test_pairs_take_given_openings_in_turn():
    openings = [Game.from_moves("55 51"), Game.from_moves("11")]
    pairs = play_match(RandomPlayer, RandomPlayer, Rules(), pairs=3, openings=openings)
    for pair, opening in zip(pairs, [*openings, openings[0]], strict=True):
        assert [record.game.moves[: record.opening_plies] for record in pair] == [opening.moves] * 2


def test_the_shipped_openings_all_differ_and_favour_a_side_without_deciding_the_game():
    openings, engine = unbalanced_openings(seed=0), Engine()
    assert len({position_id(game.position) for game in openings}) == len(openings) == UNBALANCED_COUNT
    assert openings != unbalanced_openings(seed=1)
    for game in [*openings[:20], next(find_unbalanced(seed=1))]:
        chance = engine.analyse(game.position, movetime_ms=NO_HURRY, nodes=20_000).win_chance
        assert 0.58 < max(chance, 1 - chance) < 0.9, game
