"""Each choice is stored at once, and is what Play then starts."""

from bot.features.opponents import buttons, screens
from bot.interactions.feature import Feature, handles
from bot.interactions.reply import Reply
from bot.service.games import choices
from bot.ui import actions
from uttt import Rules


class Opponents(Feature):
    @handles(actions.CHOOSE_AI)
    async def show(self, reply: Reply) -> None:
        await reply.draw(screens.choice_panel, await choices.of(reply.request), self.core.settings)

    @handles(buttons.SET_LEVEL)
    async def set_level(self, reply: Reply, level: str) -> None:
        await choices.change(reply.request, level=None if level == buttons.OWN_LEVEL else level)
        await self.show(reply)

    @handles(buttons.SET_SIDE)
    async def set_side(self, reply: Reply, side: str) -> None:
        await choices.change(reply.request, side=side)
        await self.show(reply)

    @handles(buttons.SET_GOAL)
    async def set_goal(self, reply: Reply, goal: str) -> None:
        rules = (await choices.of(reply.request)).rules
        await self._set_rules(reply, f"won={rules.won},tied={rules.tied},goal={goal}")

    @handles(buttons.SET_TWISTS)
    async def set_twists(self, reply: Reply, twists: str) -> None:
        await self._set_rules(reply, f"{twists},goal={(await choices.of(reply.request)).rules.goal}")

    async def _set_rules(self, reply: Reply, options: str) -> None:
        await choices.change(reply.request, rules=str(Rules.parse(options)))
        await self.show(reply)

    @handles(buttons.SET_COACH)
    async def set_coach(self, reply: Reply, wanted: bool) -> None:
        await choices.set_coach(reply.request, wanted=wanted)
        await self.show(reply)
