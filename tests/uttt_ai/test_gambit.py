import random
from dataclasses import replace

import pytest

from tests.uttt_ai.positions import NO_HURRY
from uttt import ALL_RULES, PRESETS, Game, Move, Position, Side
from uttt_ai import LEVELS, ORLIN, Engine
from uttt_ai.gambit import gambit_move

LAST_MOVE = 43


@pytest.mark.sweep
@pytest.mark.parametrize("most", [30, None])
def test_orlin_and_full_strength_win_by_move_43_against_every_defence(most):
    """`most` limits the defences that are followed at each move."""
    engine, last_win = Engine(table_mb=1), 0
    waiting = {Position(PRESETS["orlin"])}
    while waiting:
        replies = set()
        for position in waiting:
            move = engine.choose(position, ORLIN, movetime_ms=0)
            assert engine.choose(position, LEVELS["max"], movetime_ms=0) == move
            after = position.play(move)
            assert after.ply <= LAST_MOVE
            if after.outcome:
                assert after.outcome.winner is Side.X
                last_win = after.ply
            replies.update(map(after.play, after.legal_moves))
        assert not any(reply.outcome for reply in replies)
        waiting = sorted(replies, key=repr)[:most] if most else replies
    assert last_win == LAST_MOVE or (most and last_win)


def test_analysis_follows_the_gambit_where_it_wins():
    engine, rng = Engine(table_mb=1), random.Random(0)
    position = Position(PRESETS["orlin"])
    while not position.outcome:
        move = rng.choice(position.legal_moves)
        if position.turn is Side.X:
            found = engine.analyse(position, movetime_ms=NO_HURRY, depth=4)
            assert found.proven in (None, 1)
            assert found.best == gambit_move(position)
            move = found.best
        position = position.play(move)
    assert position.outcome.winner is Side.X


def test_under_standard_rules_the_gambit_ends_when_o_wins_the_centre_board():
    game = Game.from_moves("55 51 15 52 25")
    assert gambit_move(game.play(Move(5, 4)).position) == Move(4, 5)
    assert gambit_move(game.play(Move(5, 3)).position) is None


def test_the_gambit_is_not_joined_midway_or_played_as_o():
    for moves in ("55", "11 15", "55 51 12 25 53 35 54"):
        assert gambit_move(Game.from_moves(moves, "orlin").position) is None
    assert gambit_move(Game.from_moves("55 51 12 23", "orlin").position) is None


def test_the_gambit_is_dropped_once_x_has_strayed_from_its_ending():
    centre_filled = "55 52 25 53 35 54 45 56 65 57 75 58 85 59 95 51"
    assert gambit_move(Game.from_moves(f"{centre_filled} 11 12", "orlin").position) == Move(2, 1)
    for strayed in ("19 92", "12 23"):
        assert gambit_move(Game.from_moves(f"{centre_filled} {strayed}", "orlin").position) is None


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_the_orlin_level_opens_with_the_gambit_and_finishes_the_game(rules):
    engine, rng, game = Engine(table_mb=1), random.Random(0), Game.from_moves(rules=rules)
    quick = replace(ORLIN, nodes=50)
    while not game.position.outcome:
        game = game.play(engine.choose(game.position, quick, movetime_ms=NO_HURRY, rng=rng))
    assert game.moves[0] == Move(5, 5)
    assert game.moves[2].cell == game.moves[4].cell == 5
