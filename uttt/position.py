"""A position: an immutable value that knows its legal moves and its outcome."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum

from uttt.errors import Illegality, IllegalMoveError, UnreadableMoveError
from uttt.notation import Move
from uttt.rules import FULL, HAS_LINE, LINES, NUMBERS, STANDARD, Ending, Outcome, Rules, Side


class BoardState(StrEnum):
    """Who has a board, as the test vectors write it."""

    UNDECIDED = "."
    X = "X"
    O = "O"  # noqa: E741
    TIED = "="


@dataclass(frozen=True, slots=True)
class Position:
    """`Position(rules)` is the start; reach every other position with `play`.

    The other fields are masks (see `uttt.rules`): of cells on each board, then of boards.
    """

    rules: Rules = STANDARD
    x_cells: tuple[int, ...] = (0,) * 9
    o_cells: tuple[int, ...] = (0,) * 9
    x_boards: int = 0
    o_boards: int = 0
    full_boards: int = 0
    last_move: Move | None = None
    ply: int = 0
    outcome: Outcome | None = None

    @property
    def turn(self) -> Side:
        """The side to move; after the end, the side that would have been."""
        return Side.O if self.ply % 2 else Side.X

    @property
    def tied_boards(self) -> int:
        return self.full_boards & ~(self.x_boards | self.o_boards)

    @property
    def closed_boards(self) -> int:
        return self.rules.closed(self.x_boards | self.o_boards, self.full_boards)

    @property
    def forced_board(self) -> int | None:
        """The board that the last move sends play to; None on a free move and after the end."""
        if self.outcome or self.last_move is None or self.closed_boards & _bit(self.last_move.cell):
            return None
        return self.last_move.cell

    @property
    def playable_boards(self) -> frozenset[int]:
        """The boards that take the next move."""
        if self.outcome:
            return frozenset()
        forced = self.forced_board
        return frozenset((forced,) if forced else NUMBERS[FULL & ~self.closed_boards])

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        """Every legal move, in rising order."""
        boards = sorted(self.playable_boards)
        return tuple(Move(board, cell) for board in boards for cell in self.empty_cells(board))

    @property
    def boards(self) -> str:
        """The nine `BoardState`s in reading order, such as `X.O.=....`."""
        return "".join(self.board_state(board) for board in range(1, 10))

    @property
    def winning_line(self) -> tuple[int, ...] | None:
        """The three boards in a row that won the game, if that is how it ended."""
        if self.outcome is None or self.outcome.winner is None or self.outcome.ending is not Ending.LINE:
            return None
        held = self.held_boards(self.outcome.winner)
        return next(NUMBERS[line] for line in LINES if held & line == line)

    def held_boards(self, side: Side) -> int:
        """The mask of boards that count towards this side's goal."""
        return self.rules.held(self.x_boards if side is Side.X else self.o_boards, self.tied_boards)

    def board_state(self, board: int) -> BoardState:
        bit = _bit(board)
        if self.x_boards & bit:
            return BoardState.X
        if self.o_boards & bit:
            return BoardState.O
        return BoardState.TIED if self.full_boards & bit else BoardState.UNDECIDED

    def mark(self, board: int, cell: int) -> Side | None:
        """The side that has marked this cell, if any."""
        if self.x_cells[board - 1] & _bit(cell):
            return Side.X
        return Side.O if self.o_cells[board - 1] & _bit(cell) else None

    def empty_cells(self, board: int) -> tuple[int, ...]:
        return NUMBERS[FULL & ~(self.x_cells[board - 1] | self.o_cells[board - 1])]

    def play(self, move: Move) -> Position:
        """Return the position after `move`, or raise `IllegalMoveError`.

        The cell played picks the opponent's board, if that board is still open.

        >>> Position().play(Move(board=5, cell=1)).playable_boards == {1}
        True
        """
        self._check(move)
        board, cell = move
        mover, index, bit = self.ply % 2, board - 1, _bit(board)
        cells, won, full = [self.x_cells, self.o_cells], [self.x_boards, self.o_boards], self.full_boards
        marks = cells[mover][index] | _bit(cell)
        cells[mover] = (*cells[mover][:index], marks, *cells[mover][board:])
        if HAS_LINE[marks] and not won[1 - mover] & bit:
            won[mover] |= bit
        if marks | cells[1 - mover][index] == FULL:
            full |= bit

        rules, decided, outcome = self.rules, won[0] | won[1], None
        if (decided | full) & bit:  # a move that settles no board cannot end the game
            tied, moves_left = full & ~decided, rules.closed(decided, full) != FULL
            outcome = rules.outcome(rules.held(won[0], tied), rules.held(won[1], tied), moves_left=moves_left)
        return Position(rules, cells[0], cells[1], won[0], won[1], full, Move(*move), self.ply + 1, outcome)

    def _check(self, move: Move) -> None:
        board, cell = move
        if not (1 <= board <= 9 and 1 <= cell <= 9):
            raise UnreadableMoveError(f"{board}{cell}", self.ply + 1)
        forced = self.forced_board
        if self.outcome:
            reason = Illegality.GAME_OVER
        elif forced and board != forced:
            reason = Illegality.WRONG_BOARD
        elif self.closed_boards & _bit(board):
            reason = Illegality.CLOSED_BOARD
        elif self.mark(board, cell):
            reason = Illegality.TAKEN_CELL
        else:
            return
        raise IllegalMoveError(move, reason, self.ply + 1, forced)


def _bit(number: int) -> int:
    return 1 << (number - 1)
