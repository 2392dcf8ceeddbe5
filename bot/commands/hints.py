"""`/hint`."""

from dataclasses import dataclass

from bot.interactions.cooldown import Cooldown
from bot.interactions.feature import Feature, command, handles
from bot.interactions.reply import Reply
from bot.service.games import lookup
from bot.service.learning import hints
from bot.service.people import preferences
from bot.ui import actions
from bot.ui.hints import hint_panel
from bot.workers.analysis import Analysis


@dataclass
class Hints(Feature):
    analysis: Analysis
    cooldown: Cooldown

    @command("Get a good move and the reason for it, in a casual game or against the AI.")
    async def hint(self, reply: Reply) -> None:
        if match := await reply.choose_game(await lookup.to_hint_here(reply.request), actions.HINT):
            await self.give_hint(reply, match.id)

    @handles(actions.HINT)
    @handles(actions.HINT_FROM_BOARD)
    async def give_hint(self, reply: Reply, match_id: int) -> None:
        self.cooldown.charge(reply.request)
        match = await hints.game_for_hint(reply.request, match_id)
        found = await self.analysis.hint(reply.request, match)
        await reply.draw(hint_panel, match, found, await reply.request.theme())
