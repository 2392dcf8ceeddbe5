"""Every button and menu. Sent messages keep their ids for good, so an action's arguments never change."""

from bot.model.match import Match
from bot.model.offer import OfferKind
from bot.model.past_game import PastGame
from bot.model.people import Notices
from bot.model.puzzles import Mode
from bot.model.tournament import Tournament
from bot.ui.action import Button, Menu
from uttt import Game, Move

Id = int  # of a match or a tournament; on a leaderboard, of the person who asked for it
Member = int  # whom a moderator or an organiser is dealing with
Revision = int
Number = int  # of an offer, a lesson, a page or a move
Board = int  # 0 goes back to picking one

HOME = Button[()]("home")
OWN_STATS = Button[()]("mystats")
PLAY_LEVEL = Button[str, str]("level")  # with the level and the rules; either is empty for the usual one
CHOOSE_OPPONENT = Button[()]("whom")
CHALLENGE_PERSON = Menu[int]("dare")
CHALLENGE_ANYONE = Button[()]("anyone")
BLOCK = Button[int]("block")
SET_BLOCKED = Menu[str]("blocked")
SET_BLOCK_ALL = Menu[bool]("blockall")
FIRST_PUZZLE = Button[()]("anypuzzle")
SHARE_PUZZLE = Button[()]("solved")
SET_REMINDER = Button[bool]("remind")
SET_PUZZLE_CHANNEL = Menu[str]("dailypost")

ACCEPT_CHALLENGE = Button[Id]("accept", on=Match)
DECLINE_CHALLENGE = Button[Id]("decline", on=Match)
WITHDRAW_CHALLENGE = Button[Id]("withdraw", on=Match)
REMATCH = Button[Id]("rematch", on=Match)
REMATCH_FROM_NOTICE = Button[Id]("again")
START_ANEW = Button[Id, str, str, str]("anew")  # with the level, the rules and the side

PLAY_MOVE = Button[Id, Revision, Move]("move", on=Match)
PICK_BOARD = Button[Id, Revision, Board]("pick", on=Match)
MAKE_OFFER = Button[Id, Revision, OfferKind]("offer", on=Match)
ANSWER_OFFER = Button[Id, Number, bool]("answer", on=Match)
ASK_TO_RESIGN = Button[Id]("resign", on=Match)
ASK_TO_RESIGN_CHOSEN = Button[Id]("giveup")
RESIGN = Button[Id]("resigned")
ABORT = Button[Id]("abort")
ASK_THE_AI_FOR_A_DRAW = Button[Id, Revision]("askdraw", on=Match)
DRAW_WITH_THE_AI = Button[Id, Revision]("drawn")
HINT_FROM_BOARD = Button[Id]("hintme", on=Match)
PLAY_TYPED_MOVE = Button[Id, Move]("typed")
SHOW_GAME = Button[Id]("show")
NEVER_MIND = Button[()]("dismiss")

LEADERBOARD_SEASON = Menu[Id, str]("season")
LEADERBOARD_PAGE = Button[Id, str, Number]("page")

MEMBER_GAMES = Button[Member, Number]("mgames")
OPEN_MEMBER_GAME = Menu[Member, Id]("mopen")
ASK_TO_VOID = Button[Member, Id, bool]("mvoid")  # False restores the game
VOID = Button[Member, Id, bool]("mvoided")
ASK_TO_STOP = Button[Member, Id]("mstop")
STOP = Button[Member, Id]("mstopped")
ASK_TO_BAR = Button[Member, bool]("mbar")  # False readmits the member
BAR = Button[Member, bool]("mbarred")

JOIN_TOURNAMENT = Button[Id]("tjoin", on=Tournament)
LEAVE_SIGN_UP = Button[Id]("tleave", on=Tournament)
START_TOURNAMENT = Button[Id]("tstart", on=Tournament)
ASK_TO_LEAVE_TOURNAMENT = Button[Id]("tquit", on=Tournament)
LEAVE_TOURNAMENT = Button[Id]("tleft")
ASK_TO_CANCEL_TOURNAMENT = Button[Id]("tstop", on=Tournament)
CANCEL_TOURNAMENT = Button[Id]("tstopped")
NEW_TOURNAMENT = Button[()]("tnew")
FIND_BOARD = Button[Id]("tboard")
PAUSE = Button[Id]("tpause")
RESUME = Button[Id]("tresume")
CLAIM_WIN = Button[Id]("tclaim", on=Match)
OPEN_STANDINGS = Button[Id]("tplaces")
STANDINGS_PAGE = Button[Id, Number]("tpage")
ROUNDS_PAGE = Button[Id, Number]("trounds")
EXPORT_TOURNAMENT = Button[Id]("tcsv")
MANAGE_TOURNAMENT = Button[Id, Number]("tmanage")
ASK_TO_REMOVE_ENTRANT = Menu[Id, Member]("tremove")
REMOVE_ENTRANT = Button[Id, Member]("tremoved")
ASK_TO_END_TOURNAMENT = Button[Id]("tend")
END_TOURNAMENT = Button[Id]("tended")
ASK_TO_CANCEL_MANAGED = Button[Id]("tcancel")

OPEN_LESSON = Button[Number]("lesson")
LESSON_BOARD = Button[Number, Board]("lpick")
LESSON_MOVE = Button[Number, Move]("lmove")

OPEN_PUZZLE = Button[Mode]("puzzle")
PUZZLE_BOARD = Button[Mode, Revision, Board]("ppick")
PUZZLE_MOVE = Button[Mode, Revision, Move]("pmove")
ASK_FOR_SOLUTION = Button[Mode, Revision]("pask")
PUZZLE_SOLUTION = Button[Mode, Revision]("pshow")

OPEN_REVIEW = Button[PastGame]("rview")
REVIEW_OVERVIEW = Button[PastGame]("rall")
REVIEW_STEP = Button[PastGame, Number, str]("rstep")  # the text only keeps two buttons' ids apart
RETRY = Button[PastGame, Number, Board]("retry")
RETRY_MOVE = Button[PastGame, Number, Move]("rtry")
PLAY_ON = Menu[Game, Number, str]("playon")

# These four are no longer sent, because they hold neither the result nor the players.
OPEN_BARE_REVIEW = Button[Game]("review")
BARE_REVIEW_OVERVIEW = Button[Game]("overview")
BARE_REVIEW_STEP = Button[Game, Number, str]("step")
BARE_REPLAY = Button[Game]("replay")

OPEN_ANALYSIS = Button[Game, Number]("analyze")
ANALYSIS_STEP = Button[Game, Number, str]("astep")
ANALYSIS_BOARD = Button[Game, Number, Board]("apick")
ANALYSIS_MOVE = Button[Game, Number, Move]("amove")
SHARE_POSITION = Button[Game]("share")

HINT = Button[Id]("hint")
PLAY_HINT = Button[Id, Revision, Move]("hinted")
REPLAY = Button[PastGame]("rplay")
EXPORT = Button[Game, str]("export")  # with the result, if the moves do not give it
HISTORY_PAGE = Button[Number]("history")
OPEN_PAST_GAME = Menu[Id]("past")

SET_CHANNELS = Menu[str]("channels")
ALLOW_ANY_CHANNEL = Button[()]("anywhere")
SET_THREADS = Menu[bool]("threads")
SET_GOAL = Menu[str]("goal")
SET_TWISTS = Menu[str]("twists")
SET_CLOCK = Menu[str]("clock")
SET_LANGUAGE = Menu[str]("language")
OPEN_SETTINGS = Button[()]("settings")
OPEN_HONOURS = Button[()]("honours")
SET_PODIUM_CHANNEL = Menu[str]("podium")
SET_CHAMPION_ROLE = Menu[str]("role")
EXPORT_LEADERBOARD = Button[()]("csv")
ASK_TO_RESET_LEADERBOARD = Button[()]("reset")
RESET_LEADERBOARD = Button[()]("wipe")
SET_NOTICES = Menu[Notices]("notices")
SET_THEME = Menu[str]("theme")
ERASE_MY_DATA = Button[()]("erase")
