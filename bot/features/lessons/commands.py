"""`/learn` and `/rules`. A button names its lesson, so it works whatever was opened since."""

from bot.features.lessons import buttons, screens, service
from bot.features.lessons.model.course import LESSONS
from bot.interactions.feature import Feature, command, handles
from bot.interactions.reply import Reply
from bot.service.games import lookup, starts
from bot.ui import actions
from uttt import Move


class Lessons(Feature):
    @command("Learn the game in two minutes, by playing.")
    async def learn(self, reply: Reply) -> None:
        await self._resume(reply)

    @handles(actions.OPEN_LESSON)
    async def open_lessons(self, reply: Reply, step: int) -> None:
        """Every Learn button has step 0, which resumes. Other steps are on older Next buttons."""
        if step:
            await self.go_to(reply, step)
        else:
            await self._resume(reply)

    @handles(buttons.GO_TO_LESSON)
    @handles(buttons.CHOOSE_LESSON)
    async def go_to(self, reply: Reply, step: int) -> None:
        await self._show_task(reply, step)

    @handles(buttons.LESSON_BOARD)
    async def tap_board(self, reply: Reply, step: int, board: int) -> None:
        await self._show_task(reply, step, board)

    @handles(buttons.LESSON_MOVE)
    async def tap_cell(self, reply: Reply, step: int, move: Move) -> None:
        lesson = LESSONS[step]
        if lesson.is_solved_by(move):
            learner = await service.solve(reply.request, step)
            await reply.draw(screens.solved, learner, await reply.request.theme(), step, move)
        elif move in lesson.position.legal_moves:
            await self._show_task(reply, step, move.board, move)
        else:  # the button was sent when this lesson had another position
            await self._show_task(reply, step)

    async def _resume(self, reply: Reply) -> None:
        await reply.draw(screens.task, await service.progress(reply.request), await reply.request.theme())
        await starts.is_first_visit(reply.request)  # there is no need to offer the lessons now

    async def _show_task(
        self, reply: Reply, step: int, picked: int | None = None, wrong: Move | None = None
    ) -> None:
        learner = await service.visit(reply.request, step)
        await reply.draw(screens.task, learner, await reply.request.theme(), picked, wrong)

    @command("See how Ultimate Tic-Tac-Toe is played.")
    async def rules(self, reply: Reply) -> None:
        await reply.draw(screens.rules_panel, await lookup.running_here(reply.request))
