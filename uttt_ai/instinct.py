"""Choosing a move as a person does: by its appeal, with now and then a look at what it allows.

No public set of people's games was found, so the weights are a model's guesses, tuned only for strength.
"""

import math
import random
from collections.abc import Callable
from dataclasses import astuple, dataclass

from uttt import BoardState, Move, Position, Side
from uttt.rules import FULL, HAS_LINE, LINES

# The log-odds by which each thing makes a move more likely.
TAKES_BOARD, BLOCKS, THREATENS = 6.4, 2.0, 1.2
IN_LINE_WITH_OWN = 1.5  # for a board that is taken, with each one of the mover's that it lines up with
PLACES = (0.3, 0.0, 0.3, 0.0, 0.4, 0.0, 0.3, 0.0, 0.3)  # the corners and the centre
GIVES_BOARD, GIVES_FREE_MOVE = -3.0, -2.0
ADVISED = 4.0  # less than a board, or the low levels would walk past those as an engine does
DECIDES_GAME = 30.0
USUAL_CHOICE = 9  # moves


@dataclass(frozen=True, slots=True)
class Habits:
    """On what share of moves a player takes each kind of care."""

    blocks: float  # sees the opponent's lines on the board in play
    looks: float  # looks where a move sends the opponent
    notices: float  # sees that the game can be won or lost
    asks: float  # has a good idea, which a search stands in for

    def __post_init__(self) -> None:
        if not all(0 <= share <= 1 for share in astuple(self)):
            raise ValueError(f"each of the habits must be from 0 to 1, not {astuple(self)}")

    def towards(self, other: "Habits", part: float) -> "Habits":
        return Habits(*(a + (b - a) * part for a, b in zip(astuple(self), astuple(other), strict=True)))


def choose(position: Position, habits: Habits, advise: Callable[[], Move], rng: random.Random) -> Move:
    """Draw a move by its appeal. `advise` is called for the good idea."""
    blocks, looks, notices, asks = (rng.random() < share for share in astuple(habits))
    legal, advised = position.legal_moves, advise() if asks else None
    # What stands out does so among the many moves of a free one too.
    standing_out = math.log(max(1, len(legal) / USUAL_CHOICE))

    def appeal(move: Move) -> float:
        after = position.play(move)
        total = PLACES[move.cell - 1] + _on_its_board(position, after, standing_out, blocks=blocks)
        total += (ADVISED + standing_out) * (move == advised)
        if looks:
            total += GIVES_BOARD * bool(_takers(after)) + GIVES_FREE_MOVE * (len(after.playable_boards) > 1)
        return total + DECIDES_GAME * _fate(after) if notices else total

    return rng.choices(legal, [math.exp(appeal(move)) for move in legal])[0]


def _on_its_board(before: Position, after: Position, standing_out: float, *, blocks: bool) -> float:
    assert after.last_move
    (board, cell), side = after.last_move, before.turn
    if before.board_state(board) is not BoardState.UNDECIDED:
        return 0
    own, theirs = _cells(after, side, board), _cells(after, side.other, board)
    if HAS_LINE[own]:
        return TAKES_BOARD + standing_out + IN_LINE_WITH_OWN * _lined_up(before, board)
    bit = 1 << cell - 1
    threatens = any(line & bit and (line & own).bit_count() == 2 and not line & theirs for line in LINES)
    return THREATENS * threatens + BLOCKS * (blocks and HAS_LINE[theirs | bit])


def _lined_up(position: Position, board: int) -> int:
    """Return how many of the mover's boards lie with this one in a line that is still open, at best."""
    own = position.held_boards(position.turn)
    lost = (position.x_boards | position.o_boards | position.full_boards) & ~own
    return max(
        ((line & own).bit_count() for line in LINES if line >> board - 1 & 1 and not line & lost), default=0
    )


def _cells(position: Position, side: Side, board: int) -> int:
    return (position.x_cells if side is Side.X else position.o_cells)[board - 1]


def _takers(position: Position) -> list[Move]:
    """Return the moves with which the side to move wins a board."""
    boards = (each for each in position.playable_boards if position.board_state(each) is BoardState.UNDECIDED)
    return [
        Move(board, cell)
        for board in boards
        for cell in position.empty_cells(board)
        if HAS_LINE[_cells(position, position.turn, board) | 1 << cell - 1]
    ]


def _fate(after: Position) -> int:
    """Return 1 if the last move has won, -1 if it lets the next one win, and -2 if it has lost."""
    opponent = after.turn
    if after.outcome:
        return {opponent.other: 1, None: 0, opponent: -2}[after.outcome.winner]
    # Only a move that wins or fills a board can end the game.
    taken = [after.x_cells[board - 1] | after.o_cells[board - 1] for board in range(1, 10)]
    nearly_full = (board for board in after.playable_boards if (FULL ^ taken[board - 1]).bit_count() == 1)
    replies = _takers(after) + [Move(board, *after.empty_cells(board)) for board in nearly_full]
    return -any((end := after.play(reply).outcome) and end.winner is opponent for reply in replies)
