import json
import math
import subprocess
import sys
from pathlib import Path

import pytest

from tests.uttt_ai.coach.oracle import ALL_GAMES, exact, is_solvable
from tests.uttt_ai.positions import position_of
from tests.vectors import SOLVED
from uttt import Game, Move, Side
from uttt_ai.coach import Grade, Review, Verdict, judge, verdict

OPENING = Game.from_moves("55 51 15 52 25 53")
PROOFS = {"won": (1.0, 1), "drawn": (0.5, 0), "lost": (0.0, -1)}


def review_of(values, *, best=(), game=OPENING, winner=None):
    """Review with these values for X, where only the moves numbered in `best` were the engine's."""
    verdicts = []
    for position, value in zip(game.positions(), values, strict=True):
        played = game.moves[position.ply : position.ply + 1]
        others = [move for move in position.legal_moves if move not in played]
        choice = played if position.ply + 1 in best or not others else others
        verdicts.append(Verdict(*PROOFS.get(value, (value, None)), int(choice[0]) if choice else None))
    return Review.of(game, verdicts, winner=winner)


def test_a_move_is_graded_by_the_chances_that_its_side_lost():
    review = review_of([0.6, 0.59, 0.62, 0.57, 0.67, 0.47, 0.3])
    good, inaccuracy, mistake, blunder = Grade
    assert [move.grade for move in review.moves] == [good, good, inaccuracy, mistake, blunder, good]
    assert [move.better is not None for move in review.moves] == [False, True, True, True, True, False]
    fourth = review.moves[3]
    assert (fourth.number, fourth.side, fourth.played, fourth.better) == (4, Side.O, (5, 2), Move(5, 3))
    assert (fourth.before, fourth.after) == pytest.approx((0.43, 0.33))


def test_the_turning_points_are_the_three_costliest_moves_in_order():
    assert review_of([0.5, 0.3, 0.4, 0.1, 0.9, 0.84, 0.84]).turning_points == (1, 3, 4)
    assert review_of([0.5] * 7).turning_points == ()


def test_the_deciding_move_is_the_one_after_which_the_game_is_proven_lost_for_good():
    review = review_of(["won", "lost", "won", "drawn", "drawn", "lost", "lost"], winner=Side.O)
    assert (review.deciding.number, review.turning_points) == (5, (1, 2, 5))
    assert [move.number for move in review.mistakes(Side.X)] == [5, 1, 3]


def test_without_that_proof_it_is_the_largest_fall_that_lasts():
    assert review_of([0.9, 0.1, 0.8, 0.3, 0.3, "lost", "lost"], winner=Side.O).deciding.number == 3
    assert review_of([0.5, 0.5, 0.9, 0.9, 0.9, 0.9, 0.9]).deciding.number == 2


def test_no_move_decided_a_level_game_or_one_that_was_resigned_from_ahead():
    assert review_of([0.5, 0.47, 0.5, 0.5, 0.5, 0.5, 0.5]).deciding is None
    assert review_of([0.5, 0.5, 0.9, 0.9, 0.9, 0.9, 0.9], winner=Side.O).deciding is None


def test_the_best_move_is_never_blamed_for_a_fall():
    review = review_of([0.9, "lost", *["lost"] * 5], best=[1])
    assert (review.moves[0].grade, review.moves[0].better) == (Grade.GOOD, None)
    assert review.accuracy[Side.X] == 100


def test_accuracy_is_not_raised_by_moves_made_when_already_lost():
    review = review_of([0.1, *["lost"] * 6])
    assert review.accuracy == {Side.X: pytest.approx(100 / math.e**2), Side.O: 100}
    assert review_of(["lost"] * 7).accuracy[Side.X] is None


def test_a_move_into_a_proven_win_proves_the_position_before_it_and_no_more():
    review = review_of([0.5, 0.5, 0.4, "won", "won", "won", "won"])
    assert review.chances[:3] == (0.5, 0.5, 1)
    assert review.proven[:3] == (False, False, True)
    assert review.turning_points == (2,)


def test_a_proof_lasts_until_the_winner_leaves_the_engines_line():
    review = review_of(["won", 0.7, 0.7, 0.7, 0.7, 0.7, 0.7], best=[1])
    assert review.proven == (True, True, True, False, False, False, False)
    assert review.turning_points == (3,)


def test_estimates_next_to_a_proven_draw_do_not_contradict_it():
    assert review_of([0.2, "drawn", 0.2, 0.5, 0.5, 0.5, 0.5]).chances[:3] == (0.5, 0.5, 0.5)


def test_an_only_move_is_never_blamed_and_passes_its_proof_back():
    game, ply = next(
        (game, position.ply)
        for game in ALL_GAMES
        for position in game.positions()
        if len(position.legal_moves) == 1 and position.turn is Side.X
    )
    review = review_of([0.5] * (ply + 1) + ["lost"], game=Game.from_moves(game.moves[: ply + 1], game.rules))
    assert (review.moves[ply].grade, review.moves[ply].before_proven) == (Grade.GOOD, True)


def test_verdicts_must_match_the_game():
    with pytest.raises(ValueError, match="7 positions but 0"):
        Review.of(OPENING, [])


def test_real_reviews_prove_only_what_is_so_and_suggest_legal_moves(engine, monkeypatch):
    monkeypatch.setattr(verdict, "JUDGE_NODES", 300)
    checked = 0
    for game in ALL_GAMES[::4]:
        positions = game.positions()
        verdicts = [judge(engine, position) for position in positions]
        assert [Verdict(*fields) for fields in json.loads(json.dumps(verdicts))] == verdicts
        review = Review.of(game, verdicts)
        assert review.proven[-1]
        for position, chance, proven in zip(positions, review.chances, review.proven, strict=True):
            assert proven or 0 < chance < 1
            if proven and (position.outcome or is_solvable(position)):
                assert chance == (exact(position) + 1) / 2
                checked += not position.outcome
        for move, position in zip(review.moves, positions, strict=False):
            assert move.better is None or move.better in set(position.legal_moves) - {move.played}
            assert not (move.before_proven and move.after > move.before)
        assert all(review.moves[number - 1].better for number in review.turning_points)
    assert checked > 50


def test_a_verdict_proves_every_solved_position_and_names_a_best_move(engine):
    for vector in SOLVED:
        position, best = position_of(vector), max(vector["values"].values())
        found = judge(engine, position)
        assert found.proven == (best if position.turn is Side.X else -best), vector
        assert vector["values"][str(found.best)] == best, vector


def test_a_slow_host_cuts_the_search_short_and_gives_an_estimate(stalled_engine):
    found = judge(stalled_engine, position_of(SOLVED[0]))  # a forced win, several moves deep
    assert found.proven is None
    assert 0 < found.chance < 1


def test_importing_the_coach_does_not_import_numba():
    code = "import sys, uttt_ai.coach; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=Path(__file__).parents[3]).returncode == 0
