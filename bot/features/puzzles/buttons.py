"""The ids of this feature's buttons and menus. Sent messages keep them, so their arguments never change."""

from bot.features.puzzles.model import Mode
from bot.ui.action import Button, Menu
from bot.ui.actions import Board, Number, Revision
from uttt import Move

FIRST_PUZZLE = Button[()]("anypuzzle")
SHARE_PUZZLE = Button[()]("solved")  # the latest solve; only older messages have it
SHARE_SOLVE = Button[Number, Number, Number]("pshare")  # a `Solve`, which outlasts its attempt
SET_REMINDER = Button[bool]("remind")
SET_PUZZLE_CHANNEL = Menu[str]("dailypost")
POST_PUZZLES_HERE = Button[()]("dailyhere")
SOLVE_FROM_POST = Button[()]("pjoin")
OPEN_PUZZLE = Button[Mode]("puzzle")
PUZZLE_BOARD = Button[Mode, Revision, Board]("ppick")
PUZZLE_MOVE = Button[Mode, Revision, Move]("pmove")
ASK_FOR_SOLUTION = Button[Mode, Revision]("pask")
PUZZLE_SOLUTION = Button[Mode, Revision]("pshow")
SWITCH_RULES = Button[Revision, str]("prules")
