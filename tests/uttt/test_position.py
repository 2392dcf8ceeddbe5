from dataclasses import FrozenInstanceError

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.vectors import GAMES
from uttt import ALL_RULES, Ending, Game, Illegality, IllegalMoveError, Move, Position, UnreadableMoveError

WINS_THE_BOARD_IT_POINTS_TO = "51 15 59 95 55"
EVERY_MOVE = [Move(board, cell) for board in range(1, 10) for cell in range(1, 10)]


def test_a_move_that_wins_the_board_it_points_to_gives_a_free_move():
    position = Game.from_moves(WINS_THE_BOARD_IT_POINTS_TO).position
    assert position.forced_board is None
    assert len(position.legal_moves) == 70


def test_under_orlin_a_player_sent_to_a_won_board_must_play_there():
    position = Game.from_moves(WINS_THE_BOARD_IT_POINTS_TO, "orlin").position
    assert position.playable_boards == {5}


@pytest.mark.parametrize(
    ("moves", "reason", "message"),
    [
        ("55 19", Illegality.WRONG_BOARD, "move 2 (19) is illegal: the last move forces play on board 5"),
        ("55 55", Illegality.TAKEN_CELL, "move 2 (55) is illegal: cell 5 of board 5 is taken"),
        ("51 15 59 95 55 52", Illegality.CLOSED_BOARD, "move 6 (52) is illegal: board 5 is closed"),
        (GAMES[0]["moves"] + " 11", Illegality.GAME_OVER, "move 53 (11) is illegal: the game is over"),
    ],
)
def test_an_illegal_move_is_named_with_its_reason(moves, reason, message):
    with pytest.raises(IllegalMoveError) as raised:
        Game.from_moves(moves)
    assert (raised.value.reason, str(raised.value)) == (reason, message)


@pytest.mark.parametrize("move", [Move(0, 5), Move(5, 10), Move(-1, 1)])
def test_a_move_off_the_grid_is_unreadable(move):
    with pytest.raises(UnreadableMoveError):
        Position().play(move)


def test_a_position_cannot_be_changed():
    start = Position()
    start.play(Move(5, 5))
    assert start == Position()
    with pytest.raises(FrozenInstanceError):
        start.ply = 3


def test_the_winning_line_is_given_only_for_a_win_by_a_line():
    assert Game.from_moves(GAMES[0]["moves"]).position.winning_line == (3, 6, 9)
    counted = Game.from_moves(WINS_THE_BOARD_IT_POINTS_TO, "goal=1").position
    assert (counted.outcome.ending, counted.winning_line) == (Ending.COUNT, None)


@given(st.sampled_from(ALL_RULES), st.randoms(use_true_random=False), st.integers(0, 81))
def test_exactly_the_listed_moves_can_be_played(rules, random, length):
    position = Position(rules)
    while position.ply < length and not position.outcome:
        position = position.play(random.choice(position.legal_moves))
    accepted = []
    for move in EVERY_MOVE:
        try:
            position.play(move)
        except IllegalMoveError:
            continue
        accepted.append(move)
    assert tuple(accepted) == position.legal_moves
    assert bool(accepted) == (position.outcome is None)
