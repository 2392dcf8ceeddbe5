"""The ids of this feature's buttons and menus. Sent messages keep them, so their arguments never change."""

from bot.ui.action import Button, Menu
from bot.ui.actions import MatchId, TournamentId

CHOOSE_GAME = Menu[TournamentId, int]("wgame")
LOOK_AGAIN = Button[MatchId]("wlook")
