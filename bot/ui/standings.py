"""A tournament's places and rounds, as parts of its message and as pages that anyone can open."""

import unicodedata
from collections.abc import Iterable
from functools import partial
from itertools import groupby
from typing import Any

from discord import ui

from bot.i18n import N_, Speaker
from bot.model.crosstable import InterventionKind, Pairing, Standing
from bot.model.paging import paged
from bot.model.people import ERASED, Person
from bot.model.text import plain, title_from
from bot.model.tournament import Stage, Tournament
from bot.service.tournaments.reports import Report
from bot.ui import actions, words
from bot.ui.panel import Panel, button, pager, small
from rendering import can_draw, render_table

PLACES_A_PAGE = 16
GAMES_A_PAGE = 16  # with the longest names, within a message's 4000 characters
Names = dict[int, Person]
_ACTS = {
    InterventionKind.REMOVE: N_("{organiser} removed {player}, {when}"),
    InterventionKind.STOP_GAME: N_("{organiser} stopped a game of {player}, {when}"),
    InterventionKind.END_EARLY: N_("{organiser} ended it early, {when}"),
    InterventionKind.CANCEL: N_("{organiser} cancelled it, {when}"),
}


def heading(_: Speaker, tournament: Tournament) -> str:
    title = plain(title_from(tournament.title or ""))
    return "### " + (title or _("Tournament: {format}", format=_(tournament.format.name)))


# Translators: It heads a narrow column in a picture. W–D–L is won, drawn and lost. At most 10 characters.
def table_headers(_: Speaker, *, points: bool) -> list[str]:
    scores = [_("Points"), _("Tie-break")] if points else [_("Round")]
    return ["#", _("Player"), _("W–D–L"), *scores]


def add_table(_: Speaker, panel: Panel, tournament: Tournament, names: Names, rows: list[Standing]) -> None:
    points = tournament.format.scores_points
    headers = table_headers(_, points=points)
    lines = [
        [
            str(row.place or "–"),
            _marked_name(_, tournament, row, names),
            f"{row.wins}–{row.draws}–{row.losses}",
            *(
                [words.score(row.score), _quarters(row.tie_break)]
                if points
                else [str(min(row.score, tournament.rounds))]
            ),
        ]
        for row in rows
    ]
    # Translators: The title of a picture. At most 28 characters.
    title = _("Final standings") if tournament.stage is Stage.FINISHED else _("Standings")
    alt_text = words.clauses(_, [title, *(f"{line[0]}. {line[1]}, {headers[3]} {line[3]}" for line in lines)])
    leaders = sum(row.place == 1 and row.score > (not points) for row in rows)
    picture = render_table(title, headers, lines, leaders=leaders)
    panel.picture(f"standings{len(panel.files) or ''}.png", picture, alt_text)
    listed = (names.get(row.entrant.user_id) for row in rows)
    keys = (
        f"{plain(each.username)} = {plain(each.display_name)}"
        for each in listed
        if each and not _drawn_name(each)
    )
    if key := small(*keys):
        panel.text(key)


def _drawn_name(person: Person) -> str | None:
    """Return the name without its emoji, unless the fonts lack one of its letters or nothing is left."""
    # Ornamental alphabets, which are popular in names, have plain equivalents.
    composed = unicodedata.normalize("NFC", person.display_name)
    name = "".join(each if can_draw(each) else unicodedata.normalize("NFKC", each) for each in composed)
    if not can_draw("".join(filter(str.isalnum, name))):
        return None
    return " ".join("".join(filter(can_draw, name)).split()) or None


def legend(_: Speaker, tournament: Tournament, names: Names) -> str:
    """Explain the numbers of the table."""
    unplayed = any(
        each.winner is not None and (each.is_bye or each.is_forfeit) for each in tournament.pairings
    )
    note = _("W–D–L counts games won, drawn and lost, but not byes or forfeits.") if unplayed else None
    tie_break = "-# " + " ".join(filter(None, (_(tournament.format.tie_break), note)))
    return "\n".join(
        filter(None, (tie_break, *_notes_on_entrants(_, tournament, names), _acts(_, tournament, names)))
    )


def _notes_on_entrants(_: Speaker, tournament: Tournament, names: Names) -> list[str | None]:
    def listed(indexes: Iterable[int]) -> str:
        return ", ".join(words.listed_name(_, names, tournament.entrants[each].user_id) for each in indexes)

    table = tournament.crosstable
    unplaced = listed(index for index, each in enumerate(tournament.entrants) if each.unplaced)
    struck_out = tournament.format.struck_out(table)
    fixed = [each.final[1] for each in tournament.entrants if each.final]
    if struck_out and fixed and fixed != tournament.format.points(table):
        struck_out = set()  # it finished under an earlier rule, which counted those games
    under_half = listed(sorted(struck_out))
    untitled = listed(index for index, each in enumerate(tournament.entrants) if each.title_withdrawn)
    return [
        _("**Title withdrawn by a moderator's ruling:** {names}", names=untitled) if untitled else None,
        small(
            _("No place, for stepping in as an organiser or a moderator: {names}", names=unplaced)
            if unplaced and tournament.stage is not Stage.CANCELLED
            else None
        ),
        small(
            _("Played under half, so their games give nobody points: {names}", names=under_half)
            if under_half
            else None
        ),
    ]


def _acts(_: Speaker, tournament: Tournament, names: Names) -> str | None:
    """The latest comes first, since a long line is cut at its end."""
    return small(
        *(
            _(
                _ACTS[act.kind],
                organiser=words.listed_name(_, names, act.by_id),
                player=words.listed_name(_, names, act.user_id or ERASED),
                when=words.relative(act.made_at),
            )
            for act in reversed(tournament.acts)
        )
    )


def _quarters(number: float) -> str:
    whole, quarters = divmod(round(4 * number), 4)
    return f"{whole or ''}{'¼½¾'[quarters - 1]}" if quarters else str(whole)


def _marked_name(_: Speaker, tournament: Tournament, row: Standing, names: Names) -> str:
    """The mark comes first, because a long name is cut short."""
    if person := names.get(row.entrant.user_id):
        name = _drawn_name(person) or person.username
    else:
        name = _.capital(_("a former player"))
    # Translators: It marks someone who has left, in a narrow column of a picture. Keep it short.
    if row.entrant.withdrawn:
        return _("(left) {name}", name=name)
    paused = row.entrant.paused and tournament.active and tournament.format.scores_points
    # Translators: It marks someone who is paused, in a narrow column of a picture. Keep it short.
    return _("(paused) {name}", name=name) if paused else name


def pairing_lines(_: Speaker, tournament: Tournament, names: Names, pairings: list[Pairing]) -> list[str]:
    return [_pairing_line(_, tournament, names, each) for each in pairings if _is_listed(each)]


def _is_listed(pairing: Pairing) -> bool:
    """A bye of someone who has left or is paused goes to nobody."""
    return not pairing.is_bye or pairing.winner is not None


def _pairing_line(_: Speaker, tournament: Tournament, names: Names, pairing: Pairing) -> str:
    people = [words.listed_name(_, names, tournament.entrants[index].user_id) for index in pairing.seated]
    if pairing.is_bye:
        return _("Bye: {player}", player=people[0])
    if pairing.half_points:
        result = "–".join(map(words.score, pairing.half_points))
    else:
        result = "⏳" if tournament.active else "–"
    # Translators: A remark in brackets after the result of a game.
    notes = [
        _("forfeit") if pairing.is_forfeit else None,
        _("not finished") if not (pairing.half_points or tournament.active) else None,
        _.plural("after {count} draw", "after {count} draws", pairing.draws) if pairing.draws else None,
        _("O advances on a draw")
        if tournament.format.is_decider(pairing) and not pairing.half_points
        else None,
    ]
    remark = f" ({', '.join(filter(None, notes))})" if any(notes) else ""
    # The bullet keeps a name such as "1. e4" from starting a list of its own.
    return f"• {people[0]} **{result}** {people[1]}{remark}"


def lookups(_: Speaker, tournament: Tournament) -> tuple[ui.Button[Any], ui.Button[Any], ui.Button[Any]]:
    return (
        button(_("Standings"), actions.OPEN_STANDINGS(tournament.id)),
        button(
            _("Rounds") if tournament.format.has_rounds else _("Games"), actions.ROUNDS_PAGE(tournament.id, 1)
        ),
        button(_("CSV"), actions.EXPORT_TOURNAMENT(tournament.id)),
    )


def standings_panel(_: Speaker, found: Report, page: int | None = None, *, offer_new: bool = False) -> Panel:
    """Without a `page`, it opens at the asker's own place."""
    tournament = found.tournament
    rows = tournament.standings()
    own = next((number for number, row in enumerate(rows) if row.entrant.user_id == found.user_id), 0)
    page, pages, shown = paged(len(rows), PLACES_A_PAGE, page or own // PLACES_A_PAGE + 1)
    panel = Panel(colour=words.ORANGE).text(heading(_, tournament), tournament.message.link)
    add_table(_, panel, tournament, found.names, rows[shown])
    panel.text(legend(_, tournament, found.names))
    panel.row(*pager(_, page, pages, partial(actions.STANDINGS_PAGE, tournament.id)))
    board = button(_("My board"), actions.FIND_BOARD(tournament.id)) if tournament.active else None
    new = button(_("New tournament"), actions.NEW_TOURNAMENT()) if offer_new and not board else None
    return panel.row(*lookups(_, tournament)[1:], board, new)


def rounds_panel(_: Speaker, found: Report, page: int) -> Panel:
    tournament = found.tournament
    listed = list(filter(_is_listed, tournament.pairings))
    page, pages, shown = paged(len(listed), GAMES_A_PAGE, page)
    lines = []
    for number, pairings in groupby(listed[shown], key=lambda each: each.round):
        if tournament.format.has_rounds:
            lines.append("**" + _("Round {number}", number=number) + "**")
        lines += pairing_lines(_, tournament, found.names, list(pairings))
    panel = Panel(colour=words.ORANGE).text(heading(_, tournament), *lines, small(_("X is named first.")))
    panel.row(*pager(_, page, pages, partial(actions.ROUNDS_PAGE, tournament.id)))
    return panel.row(*lookups(_, tournament)[::2])
