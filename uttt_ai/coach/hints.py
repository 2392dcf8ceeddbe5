"""A good move, with a reason that is true of the position."""

from enum import Enum, auto
from typing import NamedTuple

from uttt import BoardState, Move, Position, Side
from uttt.rules import HAS_LINE
from uttt_ai.engine import Engine

HINT_NODES = 600_000
HINT_MS = 200


class Reason(Enum):
    """Why to play the hinted move. A hint gives the first of these that holds."""

    # The move ends the game, won by the mover.
    WINS_GAME = auto()
    # No other move is legal.
    ONLY_MOVE = auto()
    # The search proved that the mover wins after it, against every defence.
    FORCED_WIN = auto()
    # Every other move loses on the spot or lets the opponent win the game with their reply.
    # This one does neither.
    ONLY_DEFENCE = auto()
    # The move wins the board that it is played on.
    WINS_BOARD = auto()
    # The board is undecided, and the opponent would win it with a mark in this cell.
    BLOCKS_LINE = auto()
    # The game goes on and no reply wins a board, while some other move allows a reply that does.
    SAFE_SEND = auto()
    # The search proved that best play draws, and that this move keeps the draw.
    HOLDS_DRAW = auto()
    # The search proved that every move loses to best play. This is the engine's choice among them.
    LOST_ANYWAY = auto()
    # The engine chose it, and none of the above is known to hold.
    ENGINE_CHOICE = auto()


class Hint(NamedTuple):
    move: Move
    reason: Reason


def hint(engine: Engine, position: Position) -> Hint:
    """Suggest a move for the side to move. Raises ValueError if the game is over."""
    legal = position.legal_moves
    for move in legal:
        if _winner(position.play(move)) is position.turn:
            return Hint(move, Reason.WINS_GAME)
    if len(legal) == 1:
        return Hint(legal[0], Reason.ONLY_MOVE)
    engine.prepare(position.rules)  # or loading a network would use up the search's time
    found = engine.analyse(position, movetime_ms=HINT_MS, nodes=HINT_NODES)
    return Hint(found.best, _reason(position, found.best, found.proven))


def _reason(position: Position, move: Move, proven: int | None) -> Reason:
    if proven == 1:
        return Reason.FORCED_WIN
    mover, after = position.turn, position.play(move)
    others = [position.play(other) for other in position.legal_moves if other != move]
    if not _can_win_game(after, mover.other) and all(_can_win_game(each, mover.other) for each in others):
        return Reason.ONLY_DEFENCE
    if _takes_board(position, move, mover):
        return Reason.WINS_BOARD
    if _takes_board(position, move, mover.other):
        return Reason.BLOCKS_LINE
    if not after.outcome and not _can_win_board(after) and any(map(_can_win_board, others)):
        return Reason.SAFE_SEND
    if proven is None:
        return Reason.ENGINE_CHOICE
    return Reason.HOLDS_DRAW if proven == 0 else Reason.LOST_ANYWAY


def _winner(position: Position) -> Side | None:
    return position.outcome.winner if position.outcome else None


def _can_win_game(position: Position, side: Side) -> bool:
    """Whether `side`, whose turn it is, has won or wins with one move."""
    return _winner(position) is side or any(_winner(position.play(m)) is side for m in position.legal_moves)


def _can_win_board(position: Position) -> bool:
    return any(_takes_board(position, move, position.turn) for move in position.legal_moves)


def _takes_board(position: Position, move: Move, side: Side) -> bool:
    """Whether a mark of `side` in this cell would win its board. A won board keeps its owner."""
    cells = (position.x_cells if side is Side.X else position.o_cells)[move.board - 1]
    return position.board_state(move.board) is BoardState.UNDECIDED and HAS_LINE[cells | 1 << move.cell - 1]
