"""The rules of Ultimate Tic-Tac-Toe, in all 28 rule sets.

>>> game = Game.from_moves("55 51")
>>> game.position.turn, game.position.forced_board
(<Side.X: 'X'>, 1)
"""

from uttt.errors import Illegality, IllegalMoveError, MoveError, RulesError, UnreadableMoveError
from uttt.game import Game
from uttt.notation import Move, format_moves, parse_move, parse_moves
from uttt.position import BoardState, Position
from uttt.rules import ALL_RULES, PRESETS, Ending, Outcome, Rules, Side

__all__ = [
    "ALL_RULES",
    "PRESETS",
    "BoardState",
    "Ending",
    "Game",
    "IllegalMoveError",
    "Illegality",
    "Move",
    "MoveError",
    "Outcome",
    "Position",
    "Rules",
    "RulesError",
    "Side",
    "UnreadableMoveError",
    "format_moves",
    "parse_move",
    "parse_moves",
]
