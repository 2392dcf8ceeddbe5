import random
from collections import Counter
from dataclasses import replace

import pytest

from uttt import PRESETS, Game, Move, Rules, parse_moves
from uttt_ai.coach import defence, mining, puzzles, solution, wins_in_time
from uttt_ai.coach.difficulty import difficulty
from uttt_ai.coach.mining import ANSWER_NODES, LENGTHS, MAX_KEYS, MOVES_PER_KEY, dearest_answer, mine
from uttt_ai.coach.proof import flaw
from uttt_ai.coach.symmetry import position_id

KINDS = [(rules, wins_in) for rules in PRESETS for wins_in in LENGTHS]


def sample(rules, wins_in, size=2):
    return random.Random(0).sample([p for p in puzzles() if (p.rules, p.wins_in) == (rules, wins_in)], size)


def test_the_set_is_large_even_and_sorted():
    counts = Counter((puzzle.rules, puzzle.wins_in) for puzzle in puzzles())
    for rules, wins_in in KINDS:
        assert counts[rules, wins_in] >= (200 if rules == "standard" else 20)
    ratings = [puzzle.difficulty for puzzle in puzzles()]
    assert ratings == sorted(ratings)


def test_every_puzzle_is_distinct_graded_by_the_formula_and_hard_to_guess():
    assert len({puzzle.id for puzzle in puzzles()}) == len(puzzles())
    for puzzle in puzzles():
        position, keys = puzzle.game.position, parse_moves(puzzle.keys)
        assert puzzle.id == position_id(position)
        assert puzzle.difficulty == difficulty(position, puzzle.wins_in, keys)
        assert 1 <= len(keys) <= min(MAX_KEYS, len(position.legal_moves) / MOVES_PER_KEY)


@pytest.mark.sweep
@pytest.mark.parametrize(("rules", "wins_in"), KINDS)
def test_sampled_puzzles_are_confirmed_and_play_out_in_exactly_their_moves(rules, wins_in):
    for puzzle in sample(rules, wins_in):
        assert flaw(puzzle) is None
        position = start = puzzle.game.position
        assert dearest_answer(position, wins_in) <= ANSWER_NODES
        accepted = [move for move in position.legal_moves if wins_in_time(position.play(move), wins_in - 1)]
        assert tuple(accepted) == parse_moves(puzzle.keys)
        for left in range(wins_in, 0, -1):
            position = position.play(solution(position, left))
            if left > 1 or not position.outcome:
                position = position.play(defence(position, left - 1))
        assert position.outcome.winner is start.turn


def test_the_plain_solver_finds_each_kind_of_flaw():
    (puzzle,) = sample("standard", 2, size=1)
    assert flaw(replace(puzzle, wins_in=1)) == "there is no win in 1"
    assert flaw(replace(puzzle, wins_in=3)) == "there is a win in 2"
    assert flaw(replace(puzzle, keys="")) == f"the winning first moves are {puzzle.keys}"
    assert "illegal" in flaw(replace(puzzle, moves="55 55"))


def test_an_id_is_shared_by_the_eight_symmetries_and_by_nothing_else():
    def turned(number, turns, flip):
        row, column = divmod(number - 1, 3)
        for _ in range(turns):
            row, column = column, 2 - row
        return 3 * row + (2 - column if flip else column) + 1

    moves = parse_moves("12 26 69")
    images = {
        Game.from_moves([Move(*(turned(number, turns, flip) for number in move)) for move in moves]).position
        for turns in range(4)
        for flip in (False, True)
    }
    assert len(images) == 8
    (shared,) = {position_id(image) for image in images}
    assert shared != position_id(Game.from_moves(moves, "orlin").position)
    # The same marks, with play sent to different boards.
    first, second = (Game.from_moves(text).position for text in ("12 21 15 51", "15 51 12 21"))
    assert position_id(first) == position_id(second)
    first, second = (Game.from_moves(text).position for text in ("12 25 53 31", "53 31 12 25"))
    assert position_id(first) != position_id(second)


def test_mining_that_resumes_finds_what_one_run_would(engine):
    whole = list(mine(engine, Rules(), 5))
    assert sorted(puzzle.wins_in for puzzle in whole) == list(LENGTHS)
    assert [flaw(puzzle) for puzzle in whole] == [None] * 5
    assert list(mine(engine, Rules(), 5, whole[:2])) == whole[2:]


def test_mining_gives_up_where_no_puzzle_turns_up(engine, monkeypatch):
    monkeypatch.setattr(mining, "MAX_BARREN_GAMES", 3)
    monkeypatch.setattr(mining, "MOVES_PER_KEY", 82)
    with pytest.raises(mining.ExhaustedError):
        next(mine(engine, Rules(), 5))
