"""A tournament's one message: its sign-up, then its standings, and then its result."""

from datetime import datetime

from babel.dates import format_date
from discord import ButtonStyle

from bot.i18n import N_, Speaker, speaker
from bot.model.clock import MINUTE, SECOND, TIME_CONTROLS
from bot.model.people import mention
from bot.model.text import plain, title_from
from bot.model.tournament import Closure, Stage, Tournament
from bot.model.weekly import MAX_UNPLAYED, zone_named
from bot.service import announcements
from bot.ui import actions, limits, standings, words
from bot.ui.panel import Panel, button, small
from bot.ui.standings import Names

LEADING_PLACES = 10  # shown while it runs
PLACES_A_PICTURE = 32
MAX_GAMES_LISTED = 8
MAX_WINNERS_NAMED = 20
_CLOSURES = {
    Closure.ENDED_EARLY: N_("It was ended early by its organiser or a manager."),
    Closure.NO_PAIRING: N_("It ended early, because those still playing could not all get a new opponent."),
    Closure.CANCELLED: N_("This tournament was cancelled by its organiser or a manager."),
    Closure.LAPSED: N_("This sign-up has expired, because nobody started it. `/tournament` opens a new one."),
    Closure.UNREACHABLE: N_("This tournament was cancelled, because I could not reach its games."),
}


def tournament_panel(tournament: Tournament, names: Names) -> Panel:
    _ = speaker(tournament.message.language)
    panel = Panel(colour=words.ORANGE if tournament.active else words.GREY)
    panel.text(
        standings.heading(_, tournament),
        small(
            _(tournament.format.name) if tournament.title else None,
            _("Organised by {organiser}", organiser=words.known_person(_, names, tournament.organiser_id)),
            _.sense("tournament", "Rated") if tournament.rated else _.sense("tournament", "Casual"),
            words.clock(_, tournament.clock),
            _("Every week") if tournament.weekly and tournament.active else None,
        ),
        *words.rules_notes(_, tournament.rules),
    )
    if tournament.stage is Stage.SIGN_UP:
        _add_sign_up(_, panel, tournament, names)
    elif tournament.stage is Stage.RUNNING:
        _add_play(_, panel, tournament, names)
    else:
        _add_ending(_, panel, tournament, names)
    return panel


def refused_boards(_: Speaker, tournament: Tournament) -> str:
    return _(
        "⚠️ Discord refuses this tournament's boards in {channel}. I need the View Channel, Send Messages "
        "and Attach Files permissions there, and I try again every minute.",
        channel=f"<#{tournament.message.channel_id}>",
    )


def repetition(_: Speaker, tournament: Tournament) -> str | None:
    if not (tournament.weekly and tournament.starts_at):
        return None
    start = datetime.fromtimestamp(tournament.starts_at / SECOND, zone_named(tournament.weekly.zone))
    when = f"{format_date(start, 'EEEE', locale=_.locale)} {tournament.weekly.local_time}"
    return words.labelled(_, _("Every week"), f"{when} ({plain(tournament.weekly.zone)})", bold=True)


def warning_panel(tournament: Tournament) -> Panel:
    """Return the DM to the organiser."""
    warning = refused_boards(speaker(tournament.message.language), tournament)
    return Panel(plain=True).text(warning, tournament.message.link)


def announcement(tournament: Tournament, kind: str, user_ids: list[int]) -> Panel:
    """Tell entrants that the start is near, of a change, or of a cancellation."""
    _ = speaker(tournament.message.language)
    if kind == announcements.CANCELLED:
        news = [_("This tournament was cancelled.")]
    else:
        changed = _("This tournament has been changed.") if kind == announcements.CHANGED else None
        news = list(filter(None, (changed, _start(_, tournament))))
    name = standings.heading(_, tournament).removeprefix("### ")
    return Panel(plain=True, addressees=user_ids).text(
        f"🔔 **{name}** {tournament.message.link}", *news, " ".join(map(mention, user_ids)) or None
    )


def next_thread_name(tournament: Tournament) -> str:
    """Return the name of its next thread."""
    _ = speaker(tournament.message.language)
    # Translators: The name of a thread: the table at which two people play.
    name = _("Table {number}", number=len(tournament.thread_ids) + 1)
    title = title_from(tournament.title or "") or _("Tournament")
    return limits.shortened(f"{name} · {title}", limits.THREAD_NAME)


def _add_sign_up(_: Speaker, panel: Panel, tournament: Tournament, names: Names) -> None:
    entrants = [words.known_person(_, names, entrant.user_id) for entrant in tournament.entrants]
    expected = tournament.format.for_field(len(entrants))
    descriptions = dict.fromkeys((tournament.format.description, expected.description))
    panel.text(
        _start(_, tournament),
        " ".join(map(_, descriptions)),
        _length(_, tournament),
        small(_(expected.tie_break)),
    )
    panel.text(
        _.plural(
            "**{count} player:** {names}",
            "**{count} players:** {names}",
            len(entrants),
            names=", ".join(entrants),
        )
        if entrants
        else _("Nobody has joined yet."),
        _threads_note(_, tournament),
    )
    panel.row(
        button(_("Join"), actions.JOIN_TOURNAMENT(tournament.id), ButtonStyle.success),
        button(_("Leave"), actions.LEAVE_SIGN_UP(tournament.id)),
    )
    panel.row(
        button(_("Start"), actions.START_TOURNAMENT(tournament.id), ButtonStyle.primary),
        button(_("Manage"), actions.MANAGE_TOURNAMENT(tournament.id, 1)),
        button(_("Cancel"), actions.ASK_TO_CANCEL_TOURNAMENT(tournament.id)),
    )


def _length(_: Speaker, tournament: Tournament) -> str:
    if tournament.minutes:
        time = words.duration(_, tournament.minutes * MINUTE)
        return _("⏱️ It lasts **{time}**, and then the last games are played out.", time=time)
    field, game = max(2, len(tournament.entrants)), TIME_CONTROLS[tournament.clock].long_game
    rounds = tournament.rounds
    # Translators: {players} is the phrase "{count} players".
    return _.plural(
        "⏱️ With {players}: {count} round, of up to about **{time}**.",
        "⏱️ With {players}: {count} rounds, up to about **{time}** in all.",
        rounds,
        players=_.plural("{count} player", "{count} players", field),
        time=words.duration(_, rounds * game),
    )


def _start(_: Speaker, tournament: Tournament) -> str | None:
    deadline = tournament.deadline or 0
    if tournament.starts_by_itself:
        return _("**It starts {when},** on {date}.", when=words.relative(deadline), date=words.date(deadline))
    is_short = len(tournament.entrants) < 2
    missed = _("Too few had joined at the start time") if is_short else _("It could not start on time")
    return small(
        missed if tournament.starts_at else None,
        _("The organiser starts it. Otherwise it expires {when}.", when=words.relative(deadline)),
    )


def _threads_note(_: Speaker, tournament: Tournament) -> str | None:
    if tournament.threads:
        return None
    return small(
        _(
            "Boards are posted here. To keep them apart, I need a text channel with the permissions "
            "Create Private Threads and Send Messages in Threads."
        )
    )


def _add_play(_: Speaker, panel: Panel, tournament: Tournament, names: Names) -> None:
    rows, format_ = tournament.standings(), tournament.format
    standings.add_table(_, panel, tournament, names, rows[:LEADING_PLACES])
    players, games = sum(row.place is not None for row in rows), len(tournament.undecided)
    few = format_.has_rounds and len(tournament.current) <= MAX_GAMES_LISTED
    panel.text(
        _progress(_, tournament),
        refused_boards(_, tournament) if tournament.warning else None,
        _.plural("{count} player", "{count} players", players)
        + " · "
        + _.plural("{count} game under way", "{count} games under way", games),
        *standings.pairing_lines(_, tournament, names, tournament.current if few else []),
        small(_(format_.description)),
        standings.legend(_, tournament, names),
        _threads_note(_, tournament),
    )
    panel.row(
        button(_("My board"), actions.FIND_BOARD(tournament.id), ButtonStyle.primary),
        standings.lookups(_, tournament)[0],
    )
    panel.row(button(_("Watch a game"), actions.LIST_GAMES(tournament.id, 1)))
    if format_.takes_latecomers:
        panel.row(
            button(_("Join"), actions.JOIN_TOURNAMENT(tournament.id), ButtonStyle.success),
            button(_("Pause"), actions.PAUSE(tournament.id)),
        )
    panel.row(
        button(_("Leave"), actions.ASK_TO_LEAVE_TOURNAMENT(tournament.id)),
        button(_("Manage"), actions.MANAGE_TOURNAMENT(tournament.id, 1)),
    )


def _progress(_: Speaker, tournament: Tournament) -> str:
    if tournament.format.has_rounds:
        return "**" + _("Round {number} of {count}", number=tournament.round, count=tournament.rounds) + "**"
    if tournament.deadline:
        return _("⏱️ **Time is up {when}.**", when=words.relative(tournament.deadline))
    return _("⏱️ **Time is up.** The last games still count.")


def _add_ending(_: Speaker, panel: Panel, tournament: Tournament, names: Names) -> None:
    rows = tournament.standings() if tournament.round else []
    for first in range(0, len(rows), PLACES_A_PICTURE):
        standings.add_table(_, panel, tournament, names, rows[first : first + PLACES_A_PICTURE])
    why = _(_CLOSURES[tournament.closure]) if tournament.closure else None
    if tournament.weekly and tournament.closure is Closure.LAPSED:
        why = _("It did not take place this week.")
    if tournament.stage is Stage.FINISHED:
        panel.text(_winners(_, tournament, names), why, standings.legend(_, tournament, names))
    else:
        panel.text(
            why or _("This tournament was cancelled."),
            standings.legend(_, tournament, names) if rows else None,
        )
    if tournament.weekly and tournament.weekly.unplayed >= MAX_UNPLAYED:
        panel.text(_("It no longer repeats, since nobody has played for three weeks."))
    if rows:
        panel.row(*standings.lookups(_, tournament))
        panel.row(button(_("Watch a game"), actions.LIST_GAMES(tournament.id, 1)))


def _winners(_: Speaker, tournament: Tournament, names: Names) -> str:
    if not (winners := [row.entrant for row in tournament.first_place]):
        return _("**Nobody has won the title.**")

    named = [words.known_person(_, names, each.user_id) for each in winners[:MAX_WINNERS_NAMED]]
    listed = ", ".join([*named, "…"]) if len(winners) > len(named) else words.together(_, named)
    return _("🏆 **First place: {winners}**", winners=listed)
