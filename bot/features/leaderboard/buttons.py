"""The ids of this feature's buttons and menus. Sent messages keep them, so their arguments never change."""

from bot.ui.action import Button, Menu
from bot.ui.actions import MatchId, Member, Number

OWN_STATS = Button[()]("mystats")
LEADERBOARD_SEASON = Menu[Member, str]("season")
LEADERBOARD_PAGE = Button[Member, str, Number]("page")
MEMBER_GAMES = Button[Member, Number]("mgames")
OPEN_MEMBER_GAME = Menu[Member, MatchId]("mopen")
ASK_TO_VOID = Button[Member, MatchId, bool]("mvoid")  # False restores the game
VOID = Button[Member, MatchId, bool]("mvoided")
ASK_TO_STOP = Button[Member, MatchId]("mstop")
STOP = Button[Member, MatchId]("mstopped")
ASK_TO_BAR = Button[Member, bool]("mbar")  # False readmits the member
BAR = Button[Member, bool]("mbarred")
OPEN_HONOURS = Button[()]("honours")
SET_PODIUM_CHANNEL = Menu[str]("podium")
SET_CHAMPION_ROLE = Menu[str]("role")
EXPORT_LEADERBOARD = Button[()]("csv")
ASK_TO_RESET_LEADERBOARD = Button[()]("reset")
RESET_LEADERBOARD = Button[()]("wipe")
