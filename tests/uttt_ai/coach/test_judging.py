from collections import Counter
from dataclasses import replace

import pytest

from tests.uttt_ai.coach.oracle import (
    ALL_GAMES,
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
from uttt import Game, Side, parse_move
from uttt_ai.coach import Grade, Harm, JudgedMove, Judging, Review, best_moves, judge, retry, verdict
from uttt_ai.coach.judging import SECOND_LOOKS
from uttt_ai.coach.moves import Worth


def value(position, side):
    """That side's exact result, or None where the core cannot tell in a test's time."""
    if position.outcome or is_solvable(position):
        return exact(position) * (1 if side is Side.X else -1)
    return None


def is_true(move):
    """Whether the harm of a move is so, or None where the core cannot tell."""
    after, reply = move.position.play(move.played), move.reply
    match move.harm:
        case Harm.LOST_AT_ONCE | Harm.DRAWN_AT_ONCE:
            return after.outcome.winner is (after.turn if move.harm is Harm.LOST_AT_ONCE else None)
        case Harm.LOSES_GAME:
            return winner(after.play(reply)) is after.turn
        case Harm.FORCED_LOSS:
            return {None: None, -1: True}.get(value(after.play(reply), move.side), False)
        case Harm.MISSED_WIN:
            values = value(move.position, move.side), value(after.play(reply), move.side)
            return None if None in values else values == (1, 0)
        case Harm.LOSES_BOARD:
            return takes_board(after, reply)
        case Harm.MISSED_BOARD:
            return takes_board(move.position, move.better) and not takes_board(move.position, move.played)
        case Harm.CORNERED:
            return is_cornered(after.play(reply))
        case Harm.BLOCKED:
            return takes_board(replace(after, ply=after.ply + 1), reply)
        case Harm.THREAT:
            return threatens(after, reply)
    return reply in after.legal_moves


@pytest.mark.sweep
@pytest.mark.parametrize("step", [5, 1])
def test_every_won_game_has_a_deciding_move_and_every_stated_harm_is_true(engine, monkeypatch, step):
    monkeypatch.setattr(verdict, "JUDGE_NODES", 300)
    confirmed, proven = Counter(), 0
    lost_by_own_move = [game for game in ALL_GAMES if winner(game.position) is game.position.turn]
    for game in (ALL_GAMES[1::4] + lost_by_own_move)[::step]:
        judging = Judging(engine, game)
        assert len(list(judging.searches())) <= len(game.positions()) + SECOND_LOOKS
        review = Review.of(game, judging.verdicts)
        for move in (*review.mistakes(Side.X), *review.mistakes(Side.O)):
            truth = is_true(move)
            assert truth is not False, (move.harm, str(game), move.number)
            assert move.gives_free_move == gives_free_move(move.position, move.played)
            confirmed[move.harm] += bool(truth)
        if won_by := winner(game.position):
            deciding = review.deciding
            assert deciding.side is won_by.other
            before, *later = (value(each, won_by) for each in game.positions()[deciding.number - 1 :])
            if deciding.before_proven and all(review.proven[deciding.number :]) and before is not None:
                assert (before < 1, set(later)) == (True, {1}), str(game)
                proven += 1
    assert set(+confirmed) == set(Harm) if step == 1 else len(+confirmed) > len(Harm) // 2
    assert proven > 3 or step > 1


def test_a_retry_accepts_exactly_the_moves_that_keep_the_result(engine):
    accepted = 0
    for vector in SOLVED[::4]:
        position, values = position_of(vector), vector["values"]
        worst = parse_move(min(values, key=values.get))
        before, after = (Worth.of(judge(engine, each)) for each in (position, position.play(worst)))
        mistake = JudgedMove.of(position, worst, before, after)
        good = {str(move) for move in position.legal_moves if retry(engine, mistake, move).better is None}
        assert good == {move for move in values if values[move] == max(values.values())}, vector
        accepted = max(accepted, len(good))
    assert accepted > 1


def test_the_best_moves_are_the_best_three_with_their_true_results_and_legal_lines(engine):
    for vector in SOLVED[::4]:
        position, values = position_of(vector), vector["values"]
        found = best_moves(engine, position)
        assert [values[str(each.move)] for each in found] == sorted(values.values(), reverse=True)[:3], vector
        for each in found:
            assert not each.proven or each.chance == (values[str(each.move)] + 1) / 2
            played = Game.from_moves(f"{vector['moves']} {' '.join(map(str, each.line))}", vector["rules"])
            assert played.moves[position.ply] == each.move


@pytest.mark.parametrize(
    ("game", "count"), [(Game.from_moves(""), 3), (ALL_GAMES[0], 0)], ids=["start", "end"]
)
def test_a_slow_host_still_gets_its_moves(stalled_engine, game, count):
    assert len({each.move for each in best_moves(stalled_engine, game.position)}) == count


@pytest.mark.parametrize("nodes", [2000, 20_000])
def test_a_retry_accepts_the_reviews_own_move_and_its_verdict_follows_from_its_figures(
    engine, monkeypatch, nodes
):
    monkeypatch.setattr(verdict, "JUDGE_NODES", nodes)
    game = Game.from_moves("58 81 14 41 16 61 19 91 15 51 26 62 29 92 23 31 38 82 39 93 37")
    list((judging := Judging(engine, game)).searches())
    review, verdicts = Review.of(game, judging.verdicts), set()
    for mistake in (*review.mistakes(Side.X), *review.mistakes(Side.O)):
        assert retry(engine, mistake, mistake.better).better is None
        for move in set(mistake.position.legal_moves[:9]) - {mistake.played, mistake.better}:
            tried = retry(engine, mistake, move)
            verdicts.add(is_good := tried.better is None)
            assert tried.before >= tried.after
            assert tried.leaves_lost or is_good == (tried.before - tried.after < Grade.INACCURACY.value)
    assert verdicts == {True, False}


def test_a_move_that_a_deeper_search_finds_better_than_before_has_a_grade():
    position, better, played = Game.from_moves("").position, parse_move("55"), parse_move("12")
    mistake = JudgedMove.of(position, played, Worth(0.6, False, better), Worth(0.4, False, None))
    assert (mistake.grade, replace(mistake, after=0.7).grade) == (Grade.BLUNDER, Grade.GOOD)
