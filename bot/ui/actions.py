"""The buttons and menus on the core's screens. Those that lead to a feature have their handler there.

Sent messages keep their ids for good, so an action's arguments never change.
"""

from typing import Annotated

from bot.model.match import Match
from bot.model.match_state import OfferKind
from bot.model.past_game import PastGame
from bot.model.tournament import Tournament
from bot.ui.action import Button, Form, Menu
from uttt import Game, Move

# The router checks that an id of these two types belongs where its button was pressed.
MatchId = Annotated[int, Match]
TournamentId = Annotated[int, Tournament]
Member = int  # whom a moderator or an organiser is dealing with; on a leaderboard, who asked for it
Revision = int
Number = int  # of an offer, a lesson, a page or a move
Board = int  # 0 goes back to picking one

HOME = Button[()]("home")
PLAY_LEVEL = Button[str, str]("level")  # with the level and the rules; either is empty for the usual one
CHOOSE_AI = Button[()]("chooseai")
PLAY_CHOSEN = Button[()]("chosen")
PLAY_COACHED = Button[()]("coached")
OPEN_PROGRESS = Button[()]("progress")
CHOOSE_OPPONENT = Button[()]("whom")
CHALLENGE_PERSON = Menu[int]("dare")
CHALLENGE_ANYONE = Button[()]("anyone")
JOIN_FROM_CARD = Button[MatchId]("join")
BLOCK = Button[int]("block")

ACCEPT_CHALLENGE = Button[MatchId]("accept", on_own_message=True)
DECLINE_CHALLENGE = Button[MatchId]("decline", on_own_message=True)
WITHDRAW_CHALLENGE = Button[MatchId]("withdraw", on_own_message=True)
REMATCH = Button[MatchId]("rematch", on_own_message=True)
REMATCH_FROM_NOTICE = Button[MatchId]("again")
START_ANEW = Button[MatchId, str, str, str]("anew")  # with the level, the rules and the side

PLAY_MOVE = Button[MatchId, Revision, Move]("move", on_own_message=True)
PICK_BOARD = Button[MatchId, Revision, Board]("pick", on_own_message=True)
PLAY_ANYWAY = Button[MatchId, Revision, Move]("anyway", on_own_message=True)
THINK_AGAIN = Button[MatchId, Revision]("rethink", on_own_message=True)
MAKE_OFFER = Button[MatchId, Revision, OfferKind]("offer", on_own_message=True)
ANSWER_OFFER = Button[MatchId, Number, bool]("answer", on_own_message=True)
ASK_TO_RESIGN = Button[MatchId]("resign", on_own_message=True)
ASK_TO_RESIGN_CHOSEN = Button[MatchId]("giveup")
RESIGN = Button[MatchId]("resigned")
ABORT = Button[MatchId]("abort")
ASK_THE_AI_FOR_A_DRAW = Button[MatchId, Revision]("askdraw", on_own_message=True)
DRAW_WITH_THE_AI = Button[MatchId, Revision]("drawn")
HINT_FROM_BOARD = Button[MatchId]("hintme", on_own_message=True)
PLAY_TYPED_MOVE = Button[MatchId, Move]("typed")
SHOW_GAME = Button[MatchId]("show")
MOVE_FROM_NOTICE = Button[MatchId, Revision, Move]("nmove")
PICK_FROM_NOTICE = Button[MatchId, Revision, Board]("npick")
ANSWER_FROM_NOTICE = Button[MatchId, Number, bool]("nanswer")
OPEN_TURN = Button[MatchId]("turn")
NEVER_MIND = Button[()]("dismiss")

PLAN_VOTING = Button[()]("together")
SET_VOTING_LEVEL = Menu[str, str]("vlevel")  # with the time that is chosen so far
SET_VOTING_TIME = Menu[str, str]("vtime")  # with the level
START_VOTING = Button[str, str]("vstart")  # with the level and the time
VOTE = Button[MatchId, Revision, Move]("vote", on_own_message=True)
OPEN_BALLOT = Button[MatchId]("ballot")
PICK_ON_BALLOT = Button[MatchId, Revision, Board]("bpick")
VOTE_ON_BALLOT = Button[MatchId, Revision, Move]("bvote")
ASK_TO_STOP_VOTING = Button[MatchId]("vstop")
STOP_VOTING = Button[MatchId]("vstopped")

JOIN_TOURNAMENT = Button[TournamentId]("tjoin", on_own_message=True)
LEAVE_SIGN_UP = Button[TournamentId]("tleave", on_own_message=True)
START_TOURNAMENT = Button[TournamentId]("tstart", on_own_message=True)
ASK_TO_LEAVE_TOURNAMENT = Button[TournamentId]("tquit", on_own_message=True)
LEAVE_TOURNAMENT = Button[TournamentId]("tleft")
ASK_TO_CANCEL_TOURNAMENT = Button[TournamentId]("tstop", on_own_message=True)
CANCEL_TOURNAMENT = Button[TournamentId]("tstopped")
NEW_TOURNAMENT = Button[()]("tnew")
FIND_BOARD = Button[TournamentId]("tboard")
PAUSE = Button[TournamentId]("tpause")
RESUME = Button[TournamentId]("tresume")
CLAIM_WIN = Button[MatchId]("tclaim", on_own_message=True)
OPEN_STANDINGS = Button[TournamentId]("tplaces")
STANDINGS_PAGE = Button[TournamentId, Number]("tpage")
ROUNDS_PAGE = Button[TournamentId, Number]("trounds")
EXPORT_TOURNAMENT = Button[TournamentId]("tcsv")
MANAGE_TOURNAMENT = Button[TournamentId, Number]("tmanage")
ASK_TO_REMOVE_ENTRANT = Menu[TournamentId, Member]("tremove")
REMOVE_ENTRANT = Button[TournamentId, Member]("tremoved")
ASK_TO_END_TOURNAMENT = Button[TournamentId]("tend")
END_TOURNAMENT = Button[TournamentId]("tended")
ASK_TO_CANCEL_MANAGED = Button[TournamentId]("tcancel")
ASK_TO_EDIT_TOURNAMENT = Button[TournamentId]("tedit")
EDIT_TOURNAMENT = Form[TournamentId, str, str]("tedited")  # with the title and the start
SET_START = Button[TournamentId, int]("twhen")  # in seconds
SET_WEEKLY = Button[TournamentId, bool]("tweekly")
LIST_GAMES = Button[TournamentId, Number]("twatch")

OPEN_LESSON = Button[Number]("lesson")
OPEN_REVIEW = Button[PastGame]("rview")
PLAY_HINT = Button[MatchId, Revision, Move]("hinted")
REPLAY = Button[PastGame]("rplay")
EXPORT = Button[Game, str]("export")  # with the result, if the moves do not give it
OPEN_SETTINGS = Button[()]("settings")
