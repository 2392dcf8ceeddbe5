"""Seeing that a game can only end in a draw, before the rules say so."""

from functools import cache

from uttt.position import BoardState, Position
from uttt.rules import FULL, HAS_LINE, NUMBERS, Side

SEARCH_CELLS = 18
SEARCH_POSITIONS = 400


def is_dead(position: Position) -> bool:
    """Whether no sequence of moves gives either side a win.

    True is always right. A dead position can be missed while over `SEARCH_CELLS` cells are open,
    or if it takes over `SEARCH_POSITIONS` positions to show: the game then just goes on.
    """
    return _none_can_win(position, tuple(Side))


def can_win(position: Position, side: Side) -> bool:
    """Whether some sequence of moves may give `side` a win. False is always right, as in `is_dead`."""
    return not _none_can_win(position, (side,))


def _none_can_win(position: Position, sides: tuple[Side, ...]) -> bool:
    closed = position.closed_boards
    searchable = sum(len(position.empty_cells(board)) for board in NUMBERS[FULL & ~closed]) <= SEARCH_CELLS
    seen: set[Position] = set()

    def no_win(current: Position) -> bool:
        if current.outcome:
            return current.outcome.winner not in sides
        if current in seen or not any(_has_room(current, side) for side in sides):
            return True
        seen.add(current)
        within_bounds = searchable and len(seen) <= SEARCH_POSITIONS
        return within_bounds and all(no_win(current.play(move)) for move in current.legal_moves)

    return no_win(position)


def _has_room(position: Position, side: Side) -> bool:
    """Whether `side` would win if every undecided board went as well for it as it still can."""
    mine, theirs = position.x_cells, position.o_cells
    won, lost = position.x_boards, position.o_boards
    if side is Side.O:
        mine, theirs, won, lost = theirs, mine, lost, won
    tied = position.tied_boards
    for index in range(9):
        if position.board_state(index + 1) is BoardState.UNDECIDED:
            if HAS_LINE[FULL & ~theirs[index]]:
                won |= 1 << index
            elif _can_tie(mine[index], theirs[index]):
                tied |= 1 << index
    rules = position.rules
    held = rules.held(won, tied)
    if rules.meets_goal(held):
        return True
    if rules.meets_goal(other_held := rules.held(lost, tied)):
        # Those ties would help the other side too, so only real play can tell.
        return True
    at_best = rules.outcome(held, other_held, moves_left=False)
    return at_best is not None and at_best.winner is Side.X


@cache
def _can_tie(mine: int, theirs: int) -> bool:
    fillings = (cells for cells in range(FULL + 1) if cells & mine == mine and not cells & theirs)
    return any(not HAS_LINE[cells] and not HAS_LINE[FULL & ~cells] for cells in fillings)
