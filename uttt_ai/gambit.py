"""The Orlin Gambit, read from the position alone.

X gives O the centre board and takes the centres of the others. Under `orlin` rules this goes on to
a forced win (Bertholon and others, 2020, "At Most 43 Moves, At Least 29").
"""

from uttt import PRESETS, Move, Position, Side
from uttt.rules import FULL, NUMBERS

CENTRE = 5
_CENTRE_BIT = 1 << CENTRE - 1


def wins_by_force(position: Position) -> bool:
    """Whether the gambit is a forced win under this position's rules."""
    return position.rules == PRESETS["orlin"]


def gambit_move(position: Position) -> Move | None:
    """X's next move of the gambit, or None where the game has left it."""
    if position.turn is not Side.X or position.outcome:
        return None
    if position.ply == 0:
        return Move(CENTRE, CENTRE)
    if position.x_cells[CENTRE - 1] != _CENTRE_BIT:
        return None
    if position.o_cells[CENTRE - 1] | _CENTRE_BIT != FULL:
        return _take_a_centre(position)
    return _finish(position) if wins_by_force(position) else None


def _take_a_centre(position: Position) -> Move | None:
    only_centres = all(cells in (0, _CENTRE_BIT) for cells in position.x_cells)
    o_is_confined = position.o_cells[CENTRE - 1].bit_count() == position.ply // 2
    centre_is_open = not position.closed_boards & _CENTRE_BIT
    if only_centres and o_is_confined and centre_is_open and position.forced_board:
        return Move(position.forced_board, CENTRE)
    return None


def _finish(position: Position) -> Move | None:
    """With the centre board full, keep sending O to the board whose centre X lacks, or its opposite."""
    lacking = [board for board in range(1, 10) if position.mark(board, CENTRE) is not Side.X]
    if len(lacking) != 1:
        return None
    first, second = lacking[0], 10 - lacking[0]
    if not _kept_to(position, first, second):
        return None
    legal = position.legal_moves
    for move in legal:
        outcome = position.play(move).outcome
        if outcome and outcome.winner is Side.X:
            return move
    board = position.forced_board or second
    return next((move for move in (Move(board, first), Move(board, second)) if move in legal), None)


def _kept_to(position: Position, first: int, second: int) -> bool:
    """Whether the marks are those that the gambit leaves. A person playing X may have strayed."""
    for board in range(1, 10):
        x_cells = set(NUMBERS[position.x_cells[board - 1]])
        skipped_first = second in x_cells and position.mark(board, first) is None
        o_escaped = position.o_cells[board - 1] and board not in (CENTRE, first, second)
        if x_cells - {CENTRE, first, second} or skipped_first or o_escaped:
            return False
    return True
