from functools import cache

import pytest

from tests.vectors import GAMES, PERFT, SOLVED
from uttt import ALL_RULES, Game, Rules

PERFT_NODE_LIMIT = 8_000


def perft(position, depth):
    if depth == 1:
        return len(position.legal_moves)
    return sum(perft(position.play(move), depth - 1) for move in position.legal_moves)


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_whole_games_agree_with_the_referees(rules):
    cases = [case for case in GAMES if Rules.parse(case["rules"]) == rules]
    assert cases
    for case in cases:
        game = Game.from_moves(case["moves"], case["rules"])
        assert [len(position.legal_moves) for position in game.positions()] == case["legal_counts"], game
        assert game.position.boards == case["boards"], game
        assert (game.position.outcome.winner or "draw") == case["result"], game


@pytest.mark.parametrize("case", PERFT, ids=lambda case: f"{case['rules']}-{len(case['moves'].split())}")
def test_move_counts_agree_with_the_referees(case):
    position = Game.from_moves(case["moves"], case["rules"]).position
    expected = [nodes for nodes in case["nodes"] if nodes <= PERFT_NODE_LIMIT]
    assert expected == case["nodes"][: len(expected)] != []
    assert [perft(position, depth + 1) for depth in range(len(expected))] == expected


def test_solved_positions_list_exactly_the_legal_moves():
    for case in SOLVED:
        position = Game.from_moves(case["moves"], case["rules"]).position
        assert sorted(case["values"]) == [str(move) for move in position.legal_moves]


def test_the_smallest_solved_positions_have_the_values_that_the_core_gives():
    @cache
    def value(position):
        if position.outcome:
            winner = position.outcome.winner
            return 0 if winner is None else 1 if winner is position.turn else -1
        best = -1
        for move in position.legal_moves:
            best = max(best, -value(position.play(move)))
            if best == 1:
                break
        return best

    def empty_cells(case):
        position = Game.from_moves(case["moves"], case["rules"]).position
        return sum(
            len(position.empty_cells(b)) for b in range(1, 10) if not position.closed_boards >> b - 1 & 1
        )

    for case in sorted(SOLVED, key=empty_cells)[:3]:
        position = Game.from_moves(case["moves"], case["rules"]).position
        assert {str(move): -value(position.play(move)) for move in position.legal_moves} == case["values"]
