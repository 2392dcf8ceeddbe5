"""The ids of this feature's buttons and menus. Sent messages keep them, so their arguments never change."""

from bot.model.past_game import PastGame
from bot.ui.action import Button, Menu
from bot.ui.actions import Board, MatchId, Number
from uttt import Game, Move

REVIEW_OVERVIEW = Button[PastGame]("rall")
REVIEW_STEP = Button[PastGame, Number, str]("rstep")  # the text only keeps two buttons' ids apart
RETRY = Button[PastGame, Number, Board]("retry")
RETRY_MOVE = Button[PastGame, Number, Move]("rtry")
RETRY_ANSWER = Button[PastGame, Number]("rshow")
PLAY_ON = Menu[Game, Number, str]("playon")
OPEN_ANALYSIS = Button[Game, Number]("analyze")
ANALYSIS_STEP = Button[Game, Number, str]("astep")
ANALYSIS_BOARD = Button[Game, Number, Board]("apick")
ANALYSIS_MOVE = Button[Game, Number, Move]("amove")
SHARE_POSITION = Button[Game]("share")
HINT = Button[MatchId]("hint")
HISTORY_PAGE = Button[Number]("history")
OPEN_PAST_GAME = Menu[MatchId]("past")
