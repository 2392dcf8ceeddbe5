"""Another try at a mistake of a reviewed game."""

from functools import partial

from discord import ButtonStyle

from bot.features.coach import buttons
from bot.features.coach.screens import judgements
from bot.features.coach.screens.review import add_move
from bot.features.coach.service.analysis import with_move
from bot.features.coach.service.review import Story
from bot.i18n import Speaker
from bot.model.grid import board_name, cell_name
from bot.ui import board as boards
from bot.ui import numbers, words
from bot.ui.panel import Panel, button, small
from uttt_ai.coach import Grade, JudgedMove


def _titled(_: Speaker, story: Story, number: int) -> Panel:
    mistake = story.mistake(number)
    mistakes = story.mistakes(mistake.side)
    return Panel(colour=words.SIDE_COLOURS[mistake.side]).text(
        "### " + _("Retry move {number}", number=numbers.in_text(number)),
        small(
            _(
                "Mistake {number} of {count}, worst first",
                number=mistakes.index(mistake) + 1,
                count=len(mistakes),
            )
        ),
    )


def task(_: Speaker, story: Story, mistake: JudgedMove, picked: int) -> Panel:
    past, number, position, played = story.past, mistake.number, mistake.position, mistake.played
    panel, board = _titled(_, story, number), boards.board_in_play(position, picked)
    boards.add_position(_, panel, position, [story.theme], picked=board)
    panel.text(
        _("**You are {side}. Find a better move.**", side=mistake.side),
        boards.where_to_play(_, board),
        small(
            _(
                "The game went on with {move}: {board_name}, {cell_name}.",
                move=played,
                board_name=board_name(played.board),
                cell_name=cell_name(played.cell),
            )
        ),
    )
    pick = partial(buttons.RETRY, past, number)
    boards.add_pad(panel, position, board, pick, partial(buttons.RETRY_MOVE, past, number))
    return panel.row(
        button(_("Back"), pick(0)) if boards.can_go_back(position, board) else None,
        button(_.sense("the better move", "Show me"), buttons.RETRY_ANSWER(past, number)),
        button(_("Overview"), buttons.REVIEW_OVERVIEW(past)),
    )


def answer(_: Speaker, story: Story, mistake: JudgedMove) -> Panel:
    """The better move, for a reader who has stopped looking for it."""
    past, number = story.past, mistake.number
    panel = _titled(_, story, number)
    add_move(_, panel, story, mistake)
    if following := story.next_to_retry(number):
        panel.row(button(_("Next mistake"), buttons.RETRY(past, following.number, 0), ButtonStyle.primary))
    else:
        panel.text(_("That was the last one to retry."))
    return panel.row(
        button(_("Retry"), buttons.RETRY(past, number, 0)),
        button(_("Analyze"), buttons.OPEN_ANALYSIS(past.game, number - 1)),
        button(_("Overview"), buttons.REVIEW_OVERVIEW(past)),
    )


def verdict(_: Speaker, story: Story, tried: JudgedMove) -> Panel:
    past, number, is_good = story.past, tried.number, tried.better is None
    panel, reply = _titled(_, story, number), None if is_good else tried.reply
    boards.add_position(_, panel, tried.position.play(tried.played), [story.theme], reply=reply)
    following = story.next_to_retry(number)
    is_worse = story.mistake(number).before - tried.before >= Grade.INACCURACY.value
    if is_good:
        said = _("✅ **{move} is a good move.**", move=tried.played)
        if tried.before - tried.after >= Grade.INACCURACY.value:
            said = _(
                "✅ **{move} is the review's choice,** though a deeper search likes it less.",
                move=tried.played,
            )
        said += "" if following else " " + _("That was the last one to retry.")
    else:
        said = (
            f"{_('❌ **{move} is not good enough.**', move=tried.played)} {judgements.harm(_, story, tried)}"
        )
    panel.text(
        said,
        judgements.chances(_, tried, is_own=True),
        small(_("A deeper search finds this position worse than the review did.") if is_worse else None),
        boards.legend(_, story.theme, played=tried.played, reply=reply),
    )
    if not is_good:
        panel.row(
            button(_("Try again"), buttons.RETRY(past, number, 0), ButtonStyle.primary),
            button(_.sense("the better move", "Show me"), buttons.RETRY_ANSWER(past, number)),
        )
    style = ButtonStyle.primary if is_good else ButtonStyle.secondary
    if following:
        panel.row(button(_("Next mistake"), buttons.RETRY(past, following.number, 0), style))
    return panel.row(
        button(_("Analyze"), buttons.OPEN_ANALYSIS(with_move(past.game, number - 1, tried.played), number)),
        button(_("Overview"), buttons.REVIEW_OVERVIEW(past)),
    )
