"""A good move, with a reason that is true of the position."""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from uttt import Move, Position
from uttt_ai.coach import tactics
from uttt_ai.engine import Engine

HINT_NODES = 600_000
HINT_MS = 200


class Reason(Enum):
    """Why to play the hinted move. A hint gives the first of these that holds."""

    # The move ends the game, won by the mover.
    WINS_GAME = auto()
    # The search proved that every move loses to best play. This is the engine's choice among them.
    LOST_ANYWAY = auto()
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
    # Every reply gives the mover a free move, or a board to win.
    CORNERS = auto()
    # The game goes on and no reply wins a board, while some other move allows a reply that does.
    SAFE_SEND = auto()
    # The opponent gets no free move, while some other move gives one.
    NO_FREE_MOVE = auto()
    # The search proved that best play draws, and that this move keeps the draw.
    HOLDS_DRAW = auto()
    # The mover gets a new cell with which to win this board.
    THREATENS_BOARD = auto()
    # No reply wins or threatens a board, while some other move allows a reply that does.
    QUIET_SEND = auto()
    # The engine chose it, and none of the above is known to hold.
    ENGINE_CHOICE = auto()


class Hint(NamedTuple):
    move: Move
    reason: Reason


def hint(engine: Engine, position: Position) -> Hint:
    """Suggest a move for the side to move. Raises ValueError if the game is over."""
    for move in position.legal_moves:
        if tactics.wins_game(position, move):
            return Hint(move, Reason.WINS_GAME)
    engine.prepare(position.rules)  # or loading a network would use up the search's time
    found = engine.analyse(position, movetime_ms=HINT_MS, nodes=HINT_NODES)
    return Hint(found.best, _reason(position, found.best, found.proven))


def _reason(position: Position, move: Move, proven: int | None) -> Reason:
    after = position.play(move)
    others = [position.play(other) for other in position.legal_moves if other != move]

    def avoids(harm: Callable[[Position], bool]) -> bool:
        return not after.outcome and not harm(after) and any(map(harm, others))

    holds = {
        Reason.LOST_ANYWAY: proven == -1,
        Reason.ONLY_MOVE: not others,
        Reason.FORCED_WIN: proven == 1,
        Reason.ONLY_DEFENCE: not tactics.can_win_game(after) and all(map(tactics.can_win_game, others)),
        Reason.WINS_BOARD: tactics.takes_board(position, move),
        Reason.BLOCKS_LINE: tactics.takes_board(position, move, after.turn),
        Reason.CORNERS: tactics.is_cornered(after),
        Reason.SAFE_SEND: avoids(tactics.can_take_board),
        Reason.NO_FREE_MOVE: avoids(tactics.is_free),
        Reason.HOLDS_DRAW: proven == 0,
        Reason.THREATENS_BOARD: tactics.threatens_board(position, move),
        Reason.QUIET_SEND: avoids(_can_attack),
    }
    return next((reason for reason in Reason if holds.get(reason)), Reason.ENGINE_CHOICE)


def _can_attack(position: Position) -> bool:
    return tactics.can_take_board(position) or any(
        tactics.threatens_board(position, move) for move in position.legal_moves
    )
