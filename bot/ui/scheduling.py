"""The form that changes a sign-up, and the question about a start that can be read in two ways."""

from datetime import UTC, datetime, tzinfo

from discord import ButtonStyle

from bot.i18n import Speaker
from bot.model.clock import SECOND
from bot.model.text import title_from
from bot.model.tournament import Tournament
from bot.ui import actions, words
from bot.ui.forms import Field, Modal
from bot.ui.panel import Panel, button, small
from bot.ui.tournaments import repetition

LONGEST_FIELD = 200  # with the codes of emojis, which do not count


def start_as_text(tournament: Tournament, zone: tzinfo | None) -> str:
    if not (tournament.starts_at and tournament.starts_by_itself):
        return ""
    return (
        f"{datetime.fromtimestamp(tournament.starts_at / SECOND, zone or UTC):%Y-%m-%d %H:%M} {zone or UTC}"
    )


def edit_form(_: Speaker, tournament: Tournament, zone: tzinfo | None) -> Modal:
    # Translators: Keep the examples as they are. At most 100 characters.
    examples = _("Such as 20:00, 8pm CET or 2h. Leave it empty to start it yourself.")
    # Translators: A form and its fields. At most 45 characters.
    return Modal(
        _("Change the title or start"),
        actions.EDIT_TOURNAMENT(tournament.id),
        Field(_("Title"), title_from(tournament.title or ""), LONGEST_FIELD),
        Field(
            _("Start time") + (f" ({zone})" if zone else ""),
            start_as_text(tournament, zone),
            LONGEST_FIELD,
            examples,
        ),
    )


def which_start(_: Speaker, tournament_id: int, times: list[int], note: str | None) -> Panel:
    panel = Panel().text(_("That can be read in more than one way. When should it start?"))
    for time in times:
        choose = button(_("This one"), actions.SET_START(tournament_id, time // SECOND), ButtonStyle.primary)
        panel.section(f"{words.date(time)} ({words.relative(time)})", choose)
    edit = button(_("Change the title or start"), actions.ASK_TO_EDIT_TOURNAMENT(tournament_id))
    return (panel.text(small(note)) if note else panel).row(edit)


def saved(_: Speaker, tournament: Tournament, *, was_weekly: bool = False) -> Panel:
    time = tournament.starts_at if tournament.starts_by_itself else None
    return (
        Panel()
        .text(
            _("Saved. Whoever has joined hears of any change."),
            _("**It starts {when},** on {date}.", when=words.relative(time), date=words.date(time))
            if time
            else None,
            repetition(_, tournament) or (_("It will no longer repeat either.") if was_weekly else None),
        )
        .row(button(_("Manage"), actions.MANAGE_TOURNAMENT(tournament.id, 1)))
    )
