"""Positions to test on, and what is true of them by the core alone."""

from dataclasses import replace
from functools import cache

from tests.vectors import GAMES
from uttt import Game, Move, Side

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


def winner(position):
    return position.outcome and position.outcome.winner


def takes_board(position, move):
    return position.play(move).boards.count(position.turn) > position.boards.count(position.turn)


def allows_board(position, move):
    after = position.play(move)
    return any(takes_board(after, reply) for reply in after.legal_moves)


def allows_game(position, move):
    after = position.play(move)
    return after.turn in [winner(after), *(winner(after.play(reply)) for reply in after.legal_moves)]


def gives_free_move(position, move):
    return len({reply.board for reply in position.play(move).legal_moves}) > 1


def winning_cells(position, board, side):
    """The empty cells with which `side` would win this board, if it could play there."""
    turn = replace(position, ply=int(side is Side.O), last_move=Move(1, board), outcome=None)
    return {move for move in turn.legal_moves if move.board == board and takes_board(turn, move)}


def threatens(position, move):
    before, after = (
        winning_cells(each, move.board, position.turn) for each in (position, position.play(move))
    )
    return bool(after - before)


def allows_attack(position, move):
    after = position.play(move)
    return allows_board(position, move) or any(threatens(after, reply) for reply in after.legal_moves)


def is_cornered(position):
    moves = position.legal_moves
    return bool(moves) and all(gives_free_move(position, m) or allows_board(position, m) for m in moves)
