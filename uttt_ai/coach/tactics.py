"""What a move does to a position, by the rules alone. Every reason that the coach gives rests on these."""

from uttt import BoardState, Move, Position, Side
from uttt.rules import HAS_LINE


def winner(position: Position) -> Side | None:
    return position.outcome.winner if position.outcome else None


def wins_game(position: Position, move: Move) -> bool:
    return winner(position.play(move)) is position.turn


def can_win_game(position: Position) -> bool:
    """Whether the side to move has won, or wins with one move."""
    return winner(position) is position.turn or any(wins_game(position, m) for m in position.legal_moves)


def takes_board(position: Position, move: Move, side: Side | None = None) -> bool:
    """Whether a mark of `side`, or of the side to move, would win this board. A won one keeps its owner."""
    cells = (position.x_cells if (side or position.turn) is Side.X else position.o_cells)[move.board - 1]
    return position.board_state(move.board) is BoardState.UNDECIDED and HAS_LINE[cells | 1 << move.cell - 1]


def can_take_board(position: Position) -> bool:
    return any(takes_board(position, move) for move in position.legal_moves)


def is_free(position: Position) -> bool:
    """Whether the side to move has a choice of boards."""
    return len(position.playable_boards) > 1


def threatens_board(position: Position, move: Move) -> bool:
    """Whether the move gives its side a new cell with which to win this board."""
    after, side = position.play(move), position.turn
    cells = (Move(move.board, cell) for cell in after.empty_cells(move.board))
    return any(takes_board(after, cell, side) and not takes_board(position, cell, side) for cell in cells)


def is_cornered(position: Position) -> bool:
    """Whether every move gives the opponent a free move, or a board to win."""
    afters = [position.play(move) for move in position.legal_moves]
    return bool(afters) and all(is_free(after) or can_take_board(after) for after in afters)
