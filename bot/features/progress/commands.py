"""Opening the private card of someone's progress."""

from bot.features import leaderboard, puzzles
from bot.features.progress import buttons, screens, service
from bot.interactions.feature import Feature, handles
from bot.interactions.reply import Reply
from bot.service.context import Request
from bot.ui import actions


class ProgressCard(Feature):
    @handles(actions.OPEN_PROGRESS)
    async def show(self, reply: Reply) -> None:
        await reply.draw(screens.progress_panel, await _progress_of(reply.request), reply.request)

    @handles(buttons.SHOW_BEST_WIN)
    async def show_best_win(self, reply: Reply, shown: bool) -> None:
        best = (await _progress_of(reply.request)).best_win
        await leaderboard.show_win(reply.request, best if shown else None)
        await self.show(reply)


async def _progress_of(request: Request) -> service.Progress:
    async with request.db.read() as tx:
        shown_win = await leaderboard.shown_win(tx, request.origin.scope, request.user_id)
        return await service.progress_of(tx, request, shown_win, await puzzles.rating_of(tx, request.user_id))
