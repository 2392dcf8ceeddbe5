"""The ids of this feature's buttons and menus. Sent messages keep them, so their arguments never change."""

from bot.ui.action import Button, Menu

SET_LEVEL = Menu[str]("ailevel")
SET_SIDE = Menu[str]("aiside")
SET_GOAL = Menu[str]("aigoal")
SET_TWISTS = Menu[str]("aitwists")
SET_COACH = Button[bool]("aicoach")

OWN_LEVEL = "-"  # the value that follows the ladder. No level can have this name.
