"""Positions to test on, and their exact results by the core alone."""

from functools import cache

from tests.vectors import GAMES
from uttt import Game, Side

ALL_GAMES = [Game.from_moves(game["moves"], game["rules"]) for game in GAMES]
SOLVABLE_CELLS = 10


def is_solvable(position):
    boards = [board for board in range(1, 10) if not position.closed_boards >> board - 1 & 1]
    return sum(len(position.empty_cells(board)) for board in boards) <= SOLVABLE_CELLS


@cache
def exact(position):
    """X's result with best play: 1, 0 or -1."""
    if position.outcome:
        return {Side.X: 1, None: 0, Side.O: -1}[position.outcome.winner]
    sign, best = (1 if position.turn is Side.X else -1), -1
    for move in position.legal_moves:
        if (best := max(best, sign * exact(position.play(move)))) == 1:
            break
    return sign * best
