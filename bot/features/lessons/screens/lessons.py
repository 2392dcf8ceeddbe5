"""The private panels of `/learn`."""

from functools import partial

from discord import ButtonStyle

from bot.features.lessons import buttons
from bot.features.lessons.model import LESSONS
from bot.features.puzzles import FIRST_PUZZLE
from bot.i18n import Speaker
from bot.ui import actions, prompts, words
from bot.ui import board as boards
from bot.ui.panel import Panel, button, small
from uttt import Move


def _titled(_: Speaker, step: int) -> Panel:
    count = _("Lesson {number} of {count}", number=step + 1, count=len(LESSONS))
    return Panel(colour=words.BLUE).text(f"### {_(LESSONS[step].title)}", small(count))


def task(_: Speaker, step: int, theme: str, picked: int | None = None, wrong: Move | None = None) -> Panel:
    lesson, panel = LESSONS[step], _titled(_, step)
    position = lesson.position
    board = boards.board_in_play(position, picked)
    boards.add_position(_, panel, position, [theme], picked=board)
    panel.text(_(lesson.task), f"💡 {_.say(lesson.explain(wrong))}" if wrong else None)
    pick = partial(buttons.LESSON_BOARD, step)
    boards.add_pad(panel, position, board, pick, partial(buttons.LESSON_MOVE, step))
    return panel.row(button(_("Back"), pick(0)) if boards.can_go_back(position, board) else None)


def after_move(_: Speaker, step: int, theme: str, move: Move) -> Panel:
    lesson, panel = LESSONS[step], _titled(_, step)
    if move != lesson.answer:
        return task(_, step, theme, wrong=move)
    boards.add_position(_, panel, lesson.position.play(lesson.answer), [theme])
    panel.text(f"✅ {_(lesson.praise)}")
    if step + 1 < len(LESSONS):
        return panel.row(
            button(_.sense("lesson", "Next"), actions.OPEN_LESSON(step + 1), ButtonStyle.primary)
        )
    panel.text(
        _("That is all there is to it. Now `/play` the AI, `/challenge` a friend, or try a `/puzzle`.")
    )
    return panel.row(prompts.play_button(_), button(_("Puzzle"), FIRST_PUZZLE()))
