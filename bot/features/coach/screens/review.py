"""A game's review: its story, and each move by itself."""

from functools import partial

from discord import ButtonStyle

from bot.features.coach import buttons
from bot.features.coach.screens import judgements, records
from bot.features.coach.screens.analysis import add_opponents, add_steps
from bot.features.coach.screens.history import practice_note, result_line, title_lines
from bot.features.coach.service.review import Story
from bot.i18n import N_, Speaker
from bot.model.people import TEXT_THEME
from bot.ui import board as boards
from bot.ui import numbers, words
from bot.ui.panel import Panel, button, home_button, small
from rendering import render_chances
from uttt import Side
from uttt.record import Record
from uttt_ai.coach import Grade, JudgedMove
from uttt_ai.coach.review import HOPELESS

BAR_LENGTH = 12
EVEN = 0.5  # chances


def progress(_: Speaker, fraction: float) -> Panel:
    filled = round(fraction * BAR_LENGTH)
    bar = "▰" * filled + "▱" * (BAR_LENGTH - filled)
    return Panel().text(_("Reviewing the game… {percent}%", percent=round(100 * fraction)), bar)


def overview(_: Speaker, story: Story, given: Record | None) -> Panel:
    past, deciding = story.past, story.review.deciding
    panel = Panel(colour=words.BLUE).text(
        "### " + _.sense("heading", "Review"),
        *title_lines(_, past, story.match),
        result_line(_, past, story.match),
        *records.notes(_, given),
    )
    _add_graph(_, panel, story)
    if deciding:
        panel.text("### " + _headline(_, story, deciding))
        # The better move stays hidden, so that there is something to find in a retry.
        add_move(_, panel, story, deciding, shows_better=not story.can_retry(deciding))
    else:
        panel.text(_without_deciding_move(_, story))
        boards.add_position(_, panel, past.game.position, [story.theme], ended=past.result is not None)
    panel.text(_accuracy(_, story))
    mistake, first = story.first_to_retry, min(story.review.start + 1, len(past.game.moves))
    panel.row(
        button(_("Retry"), buttons.RETRY(past, mistake.number, 0), ButtonStyle.primary) if mistake else None,
        button(_("Step through"), buttons.REVIEW_STEP(past, first, "")),
    )
    panel.row(
        *(
            button(numbers.on_button(number), buttons.REVIEW_STEP(past, number, "k"))
            for number in story.key_moves
        )
    )
    # In most languages, a phone's row has no room for it beside the first two.
    return panel.row(home_button(_))


def _add_graph(_: Speaker, panel: Panel, story: Story) -> None:
    if story.theme == TEXT_THEME:
        return
    review = story.review
    graph = render_chances(review.chances, proven=review.proven, marked=story.key_moves, theme=story.theme)
    every_fifth = ", ".join(words.percent(_, chance) for chance in review.chances[::5])
    panel.picture(
        "chances.png", graph, _("X's winning chances, every five moves: {chances}.", chances=every_fifth)
    )
    panel.text(
        small(_("Winning chances, with X above and O below. Stripes mark what is proven, not estimated."))
    )


def _without_deciding_move(_: Speaker, story: Story) -> str:
    review, winner = story.review, story.past.winner
    is_won_by_x = review.chances[review.start] > EVEN
    was_decided = review.proven[review.start] and review.chances[review.start] != EVEN
    if review.start and was_decided and winner is (Side.X if is_won_by_x else Side.O):
        return _("{side} already had a forced win when this practice began.", side=winner)
    return _("No single move turned this game.")


def _headline(_: Speaker, story: Story, deciding: JudgedMove) -> str:
    number = numbers.in_text(deciding.number)
    # A game can also be lost on time, or given up, in a position that was still open.
    at_the_end = story.review.chances[-1] if deciding.side is Side.X else 1 - story.review.chances[-1]
    if story.past.winner is None or deciding.after >= EVEN or at_the_end > HOPELESS:
        return _("Move {number} was the turning point", number=number)
    if deciding.side is story.reader:
        return _("Move {number} lost you the game", number=number)
    return _("Move {number} decided the game", number=number)


# Translators: {x}, {o} and {opponent} are players, and the other values are percentages.
def _accuracy(_: Speaker, story: Story) -> str:
    def score(side: Side) -> str:
        accuracy = story.review.accuracy[side]
        return "–" if accuracy is None else words.percent(_, accuracy / 100)

    if (reader := story.reader) is None:
        x, o = (judgements.name(_, story.match, side) for side in Side)
        template = N_("**Accuracy:** {x} {x_score}, {o} {o_score}")
        return _(template, x=x, x_score=score(Side.X), o=o, o_score=score(Side.O))
    scores = _(
        "**Accuracy:** you {own}, {opponent} {other}.",
        own=score(reader),
        opponent=judgements.name(_, story.match, reader.other),
        other=score(reader.other),
    )
    if not (count := len(story.mistakes(reader))):
        return f"{scores} {_('You made no mistakes.')}"
    return (
        f"{scores} {_.plural('You have {count} move to retry.', 'You have {count} moves to retry.', count)}"
    )


def add_move(_: Speaker, panel: Panel, story: Story, move: JudgedMove, *, shows_better: bool = True) -> None:
    """The position after a move, and what to think of it. A bad one gets the reply that punishes it."""
    story = story.as_of(move)
    is_bad = move.grade is not Grade.GOOD or move is story.review.deciding
    better, reply = move.better if shows_better else None, move.reply if is_bad else None
    boards.add_position(_, panel, move.position.play(move.played), [story.theme], better=better, reply=reply)
    sentences = (
        f"**{judgements.played(_, story, move)}**",
        judgements.harm(_, story, move) if is_bad else None,
        better and _("Better was {move}.", move=better),
    )
    player = judgements.name(_, story.match, move.side)
    panel.text(
        " ".join(filter(None, sentences)),
        judgements.chances(_, move, is_own=move.side is story.reader, player=player),
        boards.legend(_, story.theme, played=move.played, better=better, reply=reply),
    )


def step(_: Speaker, story: Story, number: int, levels: list[str]) -> Panel:
    """The position after move `number`; 0 is the start."""
    past, game = story.past, story.past.game
    title = _("Move {number} of {count}", number=numbers.in_text(number), count=len(game.moves))
    panel, move = Panel(colour=words.BLUE).text(f"### {title}", practice_note(_, story.review.start)), None
    if number:
        add_move(_, panel, story, move := story.review.moves[number - 1])
    else:
        boards.add_position(_, panel, game.positions()[0], [story.theme])
        panel.text(_("The start."))
    add_steps(panel, number, len(game.moves), partial(buttons.REVIEW_STEP, past))
    can_retry = move is not None and story.can_retry(move)
    panel.row(
        button(_("Retry"), buttons.RETRY(past, number, 0), ButtonStyle.primary, disabled=not can_retry),
        button(_("Analyze"), buttons.OPEN_ANALYSIS(game, number)),
        button(_("Overview"), buttons.REVIEW_OVERVIEW(past)),
    )
    add_opponents(_, panel, game, story.ply_to_play_from(number), levels)
    return panel
