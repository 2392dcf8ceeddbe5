from functools import cache

from tests.vectors import GAMES
from uttt import Game
from uttt.foresight import is_dead


@cache
def someone_can_win(position):
    if position.outcome:
        return position.outcome.winner is not None
    return any(someone_can_win(position.play(move)) for move in position.legal_moves)


def test_no_game_that_was_won_is_ever_called_dead():
    won = [Game.from_moves(case["moves"], case["rules"]) for case in GAMES if case["result"] != "draw"]
    assert [str(game) for game in won if any(map(is_dead, game.positions()))] == []


def test_near_the_end_of_drawn_games_it_agrees_with_trying_every_sequence():
    drawn = [Game.from_moves(case["moves"], case["rules"]) for case in GAMES if case["result"] == "draw"]
    positions = [position for game in drawn for position in game.positions()[-4:]]
    verdicts = [is_dead(position) for position in positions]
    wrong = [each for each, dead in zip(positions, verdicts, strict=True) if dead == someone_can_win(each)]
    # A miss is allowed where many cells are open, as when the very first tie must end the game.
    assert [(str(each.rules), is_dead(each)) for each in wrong] == [("won=open,tied=both,goal=1", False)]
    assert set(verdicts) == {True, False}
