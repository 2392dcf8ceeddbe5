"""The ids of this feature's buttons."""

from bot.ui.action import Button

TEST_CHANNEL = Button[()]("checkup")
