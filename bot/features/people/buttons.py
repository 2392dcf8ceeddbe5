"""The ids of this feature's buttons and menus. Sent messages keep them, so their arguments never change."""

from bot.model.people import Notices
from bot.ui.action import Button, Form, Menu

SET_BLOCKED = Menu[str]("blocked")
SET_BLOCK_ALL = Menu[bool]("blockall")
SET_CHANNELS = Menu[str]("channels")
ALLOW_ANY_CHANNEL = Button[()]("anywhere")
SET_THREADS = Menu[bool]("threads")
SET_GOAL = Menu[str]("goal")
SET_TWISTS = Menu[str]("twists")
SET_CLOCK = Menu[str]("clock")
SET_LANGUAGE = Menu[str]("language")
ASK_FOR_TIME_ZONE = Button[()]("askzone")
SET_TIME_ZONE = Form[str]("zone")
SET_NOTICES = Menu[Notices]("notices")
SET_THEME = Menu[str]("theme")
ERASE_MY_DATA = Button[()]("erase")
