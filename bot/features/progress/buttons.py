"""The ids of this feature's buttons. Sent messages keep them, so their arguments never change."""

from bot.ui.action import Button

SHOW_BEST_WIN = Button[bool]("showwin")
