"""Positions for the engine's tests, and a plain solver to hold its proofs to."""

from functools import cache

from uttt import Game, Position

NO_HURRY = 600_000  # ms: these searches end by nodes or by proof


def position_of(vector):
    return Game.from_moves(vector["moves"], vector["rules"]).position


def random_game(rules, rng):
    """Every position of a random game, the finished one last."""
    positions = [Position(rules)]
    while not positions[-1].outcome:
        positions.append(positions[-1].play(rng.choice(positions[-1].legal_moves)))
    return positions


def cells_in_play(position):
    boards = (board for board in range(1, 10) if not position.closed_boards >> (board - 1) & 1)
    return sum(len(position.empty_cells(board)) for board in boards)


@cache
def solve(position):
    """The mover's result with best play: 1, 0 or -1."""
    if position.outcome:
        return {position.turn: 1, None: 0, position.turn.other: -1}[position.outcome.winner]
    best = -1
    for move in position.legal_moves:
        best = max(best, -solve(position.play(move)))
        if best == 1:
            break
    return best
