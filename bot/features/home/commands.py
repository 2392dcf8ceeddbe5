"""`/help`."""

from bot.features.home.screens import home_panel
from bot.features.home.service import home_of
from bot.interactions.feature import Feature, command, handles
from bot.interactions.reply import Reply
from bot.ui import actions


class HomeCard(Feature):
    @command("Start here: play, learn the game, solve a puzzle or challenge a friend.")
    async def help(self, reply: Reply) -> None:
        await self.show_home(reply)

    @handles(actions.HOME)
    async def show_home(self, reply: Reply) -> None:
        request = reply.request
        await reply.draw(home_panel, await home_of(request, request.user_id, request.origin))
