"""`/hint`."""

from dataclasses import dataclass

from bot.features.coach import buttons
from bot.features.coach.screens.hints import hint_panel
from bot.features.coach.searches import Analysis
from bot.features.coach.service import analysis
from bot.interactions.feature import Feature, command, handles
from bot.interactions.reply import Reply
from bot.service.games import lookup
from bot.ui import actions


@dataclass
class Hints(Feature):
    analysis: Analysis

    @command("Get a good move and the reason for it, in a casual game or against the AI.")
    async def hint(self, reply: Reply) -> None:
        if match := await reply.choose_game(await lookup.to_hint_here(reply.request), buttons.HINT):
            await self.give_hint(reply, match.id)

    @handles(buttons.HINT)
    @handles(actions.HINT_FROM_BOARD)
    async def give_hint(self, reply: Reply, match_id: int) -> None:
        reply.count_as_costly()
        match = await analysis.game_for_hint(reply.request, match_id)
        found = await self.analysis.hint(reply.request, match)
        await reply.draw(hint_panel, match, found, await reply.request.theme())
