"""The buttons that lead from a tournament's message to its games."""

from bot.features.watching import buttons, screens, service
from bot.interactions.feature import Feature, handles
from bot.interactions.reply import Reply
from bot.ui import actions


class Watching(Feature):
    @handles(actions.LIST_GAMES)
    async def list_games(self, reply: Reply, tournament_id: int, page: int) -> None:
        await reply.draw(screens.list_panel, await service.page_of_games(reply.request, tournament_id, page))

    @handles(buttons.CHOOSE_GAME)
    async def choose(self, reply: Reply, _tournament_id: int, match_id: int) -> None:
        await self.look(reply, match_id)

    @handles(buttons.LOOK_AGAIN)
    async def look(self, reply: Reply, match_id: int) -> None:
        request = reply.request
        await reply.draw(
            screens.game_panel, await service.game(request, match_id), await request.theme(), request.now
        )
