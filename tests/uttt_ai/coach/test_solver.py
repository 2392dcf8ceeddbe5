import pytest

from tests.uttt_ai.coach.oracle import ALL_GAMES
from uttt import ALL_RULES
from uttt_ai.coach import defence, solution, wins_in_time
from uttt_ai.coach.proof import PlainSearch

MOST = 2
NEVER = MOST + 1


def moves_to_win(search, position):
    return next((moves for moves in range(MOST + 1) if search.wins(position, moves)), NEVER)


@pytest.mark.sweep
@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_the_referee_agrees_with_plain_search(rules):
    answers = set()
    for game in (game for game in ALL_GAMES if game.rules == rules):
        for position in game.positions()[-5:]:
            search = PlainSearch(position.turn.other)
            needed = moves_to_win(search, position)
            assert [wins_in_time(position, n) for n in range(NEVER)] == [n >= needed for n in range(NEVER)]
            answers.add(needed <= MOST)
            if not position.outcome:
                assert moves_to_win(search, position.play(defence(position, MOST))) == needed
    assert answers == {True, False}


@pytest.mark.parametrize("option", ["tied=both", "goal=most"])
def test_a_win_counts_when_the_defenders_own_move_ends_the_game(option):
    doomed = [
        position
        for game in ALL_GAMES
        if getattr(game.rules, option[:4]) == option[5:]
        for position in game.positions()[-2:-1]
        if {getattr(position.play(m).outcome, "winner", None) for m in position.legal_moves}
        == {position.turn.other}
    ]
    assert doomed
    for position in doomed:
        assert wins_in_time(position, 0)
        assert position.play(defence(position, 0)).outcome.winner is position.turn.other


def test_the_defender_wins_the_game_when_it_can():
    won = [game for game in ALL_GAMES if game.position.outcome.winner is game.position.turn.other]
    for position in (game.positions()[-2] for game in won):
        assert position.play(defence(position, MOST)).outcome.winner is position.turn
        assert position.play(solution(position, MOST)).outcome.winner is position.turn


def test_there_is_no_answer_where_there_is_no_win_or_no_move():
    start, *_, end = ALL_GAMES[0].positions()
    with pytest.raises(ValueError, match="no forced win"):
        solution(start, 1)
    with pytest.raises(ValueError, match="over"):
        defence(end, 1)
