from collections import Counter
from dataclasses import replace

import pytest

from tests.uttt_ai.coach.oracle import (
    ALL_GAMES,
    allows_attack,
    allows_board,
    allows_game,
    exact,
    gives_free_move,
    is_cornered,
    is_solvable,
    takes_board,
    threatens,
    winner,
)
from tests.uttt_ai.positions import position_of
from tests.vectors import SOLVED
from uttt import ALL_RULES, Side
from uttt_ai.coach import Reason, hint, hints


def is_true(reason, position, move):
    """Whether the reason holds, or None where the core cannot tell in a test's time."""
    others = [other for other in position.legal_moves if other != move]
    after, sign = position.play(move), 1 if position.turn is Side.X else -1
    match reason:
        case Reason.WINS_GAME:
            return winner(after) is position.turn
        case Reason.ONLY_MOVE:
            return not others
        case Reason.ONLY_DEFENCE:
            return not allows_game(position, move) and all(allows_game(position, m) for m in others)
        case Reason.WINS_BOARD:
            return takes_board(position, move)
        case Reason.BLOCKS_LINE:
            return takes_board(replace(position, ply=position.ply + 1), move)
        case Reason.CORNERS:
            return is_cornered(after)
        case Reason.THREATENS_BOARD:
            return threatens(position, move)
        case Reason.SAFE_SEND | Reason.NO_FREE_MOVE | Reason.QUIET_SEND:
            harms = {Reason.SAFE_SEND: allows_board, Reason.NO_FREE_MOVE: gives_free_move}
            allows = harms.get(reason, allows_attack)
            return (
                not after.outcome and not allows(position, move) and any(allows(position, m) for m in others)
            )
        case Reason.ENGINE_CHOICE:
            return not any(is_true(each, position, move) for each in VISIBLE)
    result = {Reason.FORCED_WIN: 1, Reason.HOLDS_DRAW: 0, Reason.LOST_ANYWAY: -1}[reason]
    return sign * exact(position) == sign * exact(after) == result if is_solvable(position) else None


VISIBLE = set(Reason) - {Reason.FORCED_WIN, Reason.HOLDS_DRAW, Reason.LOST_ANYWAY, Reason.ENGINE_CHOICE}


@pytest.mark.sweep
@pytest.mark.parametrize("step", [6, 1])
def test_every_reason_is_true_under_every_rule_set(engine, monkeypatch, step):
    monkeypatch.setattr(hints, "HINT_NODES", 1500)
    confirmed = Counter()
    assert {game.rules for game in ALL_GAMES} == set(ALL_RULES)
    for game in sorted(ALL_GAMES, key=lambda game: str(game.rules))[::step]:
        positions = game.positions()[:-1]
        for position in positions[5:-7:12] + positions[-7:]:
            move, reason = hint(engine, position)
            truth = is_true(reason, position, move)
            assert truth is not False, (reason, move, str(game), position.ply)
            confirmed[reason] += bool(truth)
            if any(winner(position.play(legal)) is position.turn for legal in position.legal_moves):
                assert reason is Reason.WINS_GAME
            elif all(allows_game(position, legal) for legal in position.legal_moves):
                assert reason is Reason.LOST_ANYWAY
    assert set(+confirmed) == set(Reason) if step == 1 else len(+confirmed) > len(Reason) // 2


def test_a_hint_is_a_best_move_in_every_solved_position(engine):
    for vector in SOLVED:
        move, reason = hint(engine, position_of(vector))
        best = max(vector["values"].values())
        assert vector["values"][str(move)] == best, vector
        if best == 1:
            assert reason in (Reason.WINS_GAME, Reason.ONLY_MOVE, Reason.FORCED_WIN), vector


def test_a_slow_host_cuts_the_search_short_and_still_gives_a_legal_hint(stalled_engine):
    position = position_of(SOLVED[0])  # a forced win, several moves deep
    move, reason = hint(stalled_engine, position)
    assert move in position.legal_moves
    assert reason is not Reason.FORCED_WIN


def test_a_finished_game_has_no_hint(engine):
    with pytest.raises(ValueError, match="over"):
        hint(engine, ALL_GAMES[0].position)
