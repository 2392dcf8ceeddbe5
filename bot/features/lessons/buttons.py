"""The ids of this feature's buttons and menus. Sent messages keep them, so their arguments never change."""

from bot.ui.action import Button, Menu
from bot.ui.actions import Board, Number
from uttt import Move

GO_TO_LESSON = Button[Number]("lgo")
CHOOSE_LESSON = Menu[Number]("llist")
LESSON_BOARD = Button[Number, Board]("lpick")
LESSON_MOVE = Button[Number, Move]("lmove")
