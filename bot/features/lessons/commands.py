"""`/learn` and `/rules`. A lesson's state is all in its buttons."""

from bot.features.lessons import buttons, screens
from bot.interactions.feature import Feature, command, handles
from bot.interactions.reply import Reply
from bot.service.games import lookup, starts
from bot.ui import actions
from uttt import Move


class Lessons(Feature):
    @command("Learn the game in two minutes, by playing.")
    async def learn(self, reply: Reply) -> None:
        await self.open_lesson(reply, 0)
        await starts.is_first_visit(reply.request)  # there is no need to offer it now

    @handles(actions.OPEN_LESSON)
    async def open_lesson(self, reply: Reply, step: int) -> None:
        await self.tap_board(reply, step, 0)

    @handles(buttons.LESSON_BOARD)
    async def tap_board(self, reply: Reply, step: int, board: int) -> None:
        await reply.draw(screens.task, step, await reply.request.theme(), board)

    @handles(buttons.LESSON_MOVE)
    async def tap_cell(self, reply: Reply, step: int, move: Move) -> None:
        await reply.draw(screens.after_move, step, await reply.request.theme(), move)

    @command("See how Ultimate Tic-Tac-Toe is played.")
    async def rules(self, reply: Reply) -> None:
        await reply.draw(screens.rules_panel, await lookup.running_here(reply.request))
