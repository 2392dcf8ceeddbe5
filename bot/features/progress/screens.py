"""The card of someone's progress."""

from discord import ButtonStyle

from bot.features.progress import buttons
from bot.features.progress.service import Progress
from bot.i18n import Speaker
from bot.model.people import TEXT_THEME
from bot.service import levels
from bot.service.context import Request
from bot.ui import actions, words
from bot.ui.panel import Panel, button, home_button, small
from rendering import render_ratings
from uttt_ai.levels import rating_at


def progress_panel(_: Speaker, progress: Progress, asker: Request) -> Panel:
    panel = Panel(colour=words.BLUE).text("### " + _("My progress"))
    _add_rating(_, panel, progress)
    rungs = (
        ("▶️ " if name == progress.level else "✅ " if name in progress.beaten else "▫️ ")
        + f"{words.level(_, name)} · {words.points(rating_at(strength))}"
        for name, strength in levels.strengths(asker.settings).items()
    )
    panel.text(
        f"**{_('Your level: {level}', level=words.level(_, progress.level))}**",
        *rungs,
        small(
            _(
                "A win moves you up, and two losses in a row at your level move you down. "
                "✅ marks a level beaten."
            )
        ),
    )
    if progress.opponent != progress.level:
        panel.text(
            _("Your next opponent is the AI at level **{level}**.", level=words.level(_, progress.opponent))
        )
    if progress.puzzle_rating is not None:
        panel.text(_("Your puzzle rating: {number}", number=progress.puzzle_rating))
    _add_best_win(_, panel, progress, in_server=asker.origin.server_id is not None)
    play = button(_("Play"), actions.PLAY_LEVEL("", ""), ButtonStyle.primary)
    return panel.row(play, button(_("Opponent"), actions.CHOOSE_AI())).row(home_button(_))


def _add_rating(_: Speaker, panel: Panel, progress: Progress) -> None:
    first, *history = (round(each.points) for each in progress.ratings)
    how = small(
        _("It counts standard games from the empty board. Help voids a win or a draw. Only you see it.")
    )
    if not history:
        panel.text(_("Finish a game against the AI to get a rating."), how)
        return
    panel.text(words.ai_rating(_, history[-1], history[-1] - [first, *history][-2]), how)
    if progress.theme != TEXT_THEME:
        alt_text = _(
            "The rating after each game: lowest {low}, highest {high}, now {now}.",
            low=min(first, *history),
            high=max(first, *history),
            now=history[-1],
        )
        panel.picture("rating.png", render_ratings(history, theme=progress.theme, start=first), alt_text)


def _add_best_win(_: Speaker, panel: Panel, progress: Progress, *, in_server: bool) -> None:
    best, shown = progress.best_win, progress.shown_win
    if not (best or shown):
        return
    line = best and _("Your best win without help: **{level}**", level=words.level(_, best))
    if not in_server:
        panel.text(line, small(_("Open this card in a server to show that win in its hall of fame.")))
        return
    note = shown and _(
        "This server's hall of fame shows your win against {level}.", level=words.level(_, shown)
    )
    panel.text(line, small(note))
    panel.row(
        button(_("Show it in the hall of fame"), buttons.SHOW_BEST_WIN(True))
        if best and best != shown
        else None
    )
    panel.row(button(_("Take it out of the hall"), buttons.SHOW_BEST_WIN(False)) if shown else None)
