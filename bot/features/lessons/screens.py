"""The panels of the lessons, and of the rules."""

from functools import partial
from typing import Any

from discord import ButtonStyle, ui

from bot.features.lessons import buttons
from bot.features.lessons.model.course import LESSONS
from bot.features.lessons.model.learner import Learner
from bot.features.puzzles import FIRST_PUZZLE
from bot.i18n import Speaker
from bot.model.match import Match
from bot.ui import actions, prompts, words
from bot.ui import board as boards
from bot.ui.panel import Panel, button, home_button, menu, small
from rendering import render_lesson
from uttt import Move, Rules


def _titled(_: Speaker, step: int) -> Panel:
    count = _("Lesson {number} of {count}", number=step + 1, count=len(LESSONS))
    return Panel(colour=words.BLUE).text(f"### {_(LESSONS[step].title)}", small(count))


def _list(_: Speaker, learner: Learner) -> ui.Select[Any]:
    """No option is preselected, since Discord sends nothing when that one is chosen again."""
    options = (
        (str(step), f"{'✅' if step in learner.done else '▫️'} {step + 1}. {_(lesson.title)}")
        for step, lesson in enumerate(LESSONS)
    )
    # Translators: It labels the list of lessons, with how many are done. At most 30 characters.
    prompt = _("Lessons done: {done}/{count}", done=len(learner.done), count=len(LESSONS))
    return menu(options, buttons.CHOOSE_LESSON(), prompt=prompt)


def task(
    _: Speaker, learner: Learner, theme: str, picked: int | None = None, wrong: Move | None = None
) -> Panel:
    """A chat grows upwards. So that the pad stays put, hints go above it and the rows below never change."""
    step = learner.step
    lesson, panel = LESSONS[step], _titled(_, step)
    position = lesson.position
    board = boards.board_in_play(position, picked)
    boards.add_position(_, panel, position, [theme], picked=board)
    panel.text(_(lesson.task), f"💡 {_.say(lesson.explain(wrong))}" if wrong else None)
    pick = partial(buttons.LESSON_BOARD, step)
    boards.add_pad(panel, position, board, pick, partial(buttons.LESSON_MOVE, step))
    back = button(_("Back"), pick(0), disabled=board is None) if len(position.playable_boards) > 1 else None
    return panel.row(back, _play_instead(_)).row(_list(_, learner))


def solved(_: Speaker, learner: Learner, theme: str, step: int, move: Move) -> Panel:
    lesson, panel = LESSONS[step], _titled(_, step)
    boards.add_position(_, panel, lesson.position.play(move), [theme])
    panel.text(f"✅ {_(lesson.praise)}")
    if (following := learner.step_after(step)) is not None:
        onward = button(_.sense("lesson", "Next"), buttons.GO_TO_LESSON(following), ButtonStyle.primary)
        panel.row(onward, _play_instead(_))
    else:
        panel.text(
            _("That is all there is to it. Now `/play` the AI, `/challenge` a friend, or try a `/puzzle`.")
        )
        panel.row(prompts.play_button(_), button(_("Puzzle"), FIRST_PUZZLE()))
    return panel.row(_list(_, learner))


def _play_instead(_: Speaker) -> ui.Button[Any]:
    """It is grey, so that the lesson's own next step stands out."""
    play = prompts.play_button(_)
    play.style = ButtonStyle.secondary
    return play


def rules_panel(_: Speaker, playing: list[Match]) -> Panel:
    """`playing` are the reader's games here, whose rules come first if they are not the standard ones."""
    panel = Panel(colour=words.BLUE).text(
        "### " + _("How to play"),
        *(
            line
            for name in sorted({match.rules for match in playing})
            for line in _differences(_, Rules.parse(name))
        ),
        _(
            "There are nine small boards. Three cells in a row win a board. "
            "**Three boards in a row win the game.**"
        ),
        _(
            "The twist: **the cell you play picks your opponent's board.** "
            "Below, X plays a top-right cell, so O must play on the top-right board."
        ),
    )
    alt_text = _("X has played the top-right cell of a board. An arrow leads from it to the top-right board.")
    panel.picture("rules.png", render_lesson(), alt_text)
    panel.text(
        _("Sent to a board that is won or full? Then you may play on any open board."),
        _("A full board with no line counts for nobody. If no move is left, the game is a draw."),
        _("Tap the numbered buttons to move. Try it in `/learn`, `/play` the AI, or `/challenge` a friend."),
        small(_("With `/move`, type the board and then the cell, each 1–9: 55 is the very centre.")),
        small(_("When you start a game, the `rules` option offers 28 rule sets.")),
    )
    return panel.row(button(_("Learn"), actions.OPEN_LESSON(0)), home_button(_))


def _differences(_: Speaker, rules: Rules) -> list[str]:
    lines = []
    if rules.goal == "most":
        lines.append(_("If no move is left and nobody has three in a row, the side with more boards wins."))
    elif rules.goal == "1":
        lines.append(_("The first to win a board wins the game."))
    elif rules.goal != "line":
        lines.append(
            _.plural(
                "The first to hold any {count} board wins, in a row or not.",
                "The first to hold any {count} boards wins, in a row or not.",
                int(rules.goal),
            )
        )
    if rules.won == "open":
        lines.append(_("A won board stays in play until it is full, and you can still be sent there."))
    if rules.tied == "both":
        lines.append(_("A full board with no line counts for both sides."))
    heading = _("**Your game here differs from the standard rules:**")
    return [heading, *(f"- {line}" for line in lines), "", _("**The standard rules:**")] if lines else []
