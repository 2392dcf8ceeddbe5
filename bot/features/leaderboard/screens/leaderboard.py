"""Leaderboards and the hall, and how a rating is put into words."""

from datetime import date
from functools import partial
from typing import Any

from babel import Locale
from babel.dates import format_date
from discord import ui

from bot.features.leaderboard import buttons
from bot.features.leaderboard.model.ratings import ALL_TIME, Ranked
from bot.features.leaderboard.service.standings import HALL, Leaderboard
from bot.i18n import Inflected, Speaker
from bot.model.people import Person
from bot.ui import actions, words
from bot.ui.panel import Panel, button, home_button, menu, pager, small
from bot.ui.words import points

MAX_MONTHS = 23  # with all time and the hall, a menu's 25
NOBODY = 0  # as the owner of a table, so that everyone gets a private copy
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def season_name(_: Speaker, season: str) -> str:
    if season == ALL_TIME:
        return _("All time")
    if season == HALL:
        return _("Hall of fame")
    return _.capital(month_name(_, season))


def month_name(_: Speaker, month: str) -> str:
    """Return the month and year. A translation may ask for the form `gen`, as Russian and Polish do."""
    first = date.fromisoformat(f"{month}-01")
    pattern = Locale.parse(_.locale).datetime_skeletons["yMMMM"].pattern
    alone, genitive = (format_date(first, each, _.locale) for each in (pattern, pattern.replace("L", "M")))
    return Inflected.in_forms(alone, {"gen": genitive})


def leaderboard_button(_: Speaker, season: str) -> ui.Button[Any]:
    return button(_("Leaderboard"), buttons.LEADERBOARD_PAGE(NOBODY, season, 1))


def leaderboard_panel(_: Speaker, board: Leaderboard, asker: Person) -> Panel:
    panel = Panel(colour=words.ORANGE)
    title = "### " + _("Leaderboard: {season}", season=season_name(_, board.season))
    if board.season == HALL:
        note = _(
            "Wins against the AI under standard rules and without help: here, or shown from **My progress**."
        )
        panel.text("### " + season_name(_, HALL), *_hall(_, board), small(note))
    elif not board.rows:
        empty = _("No rated games yet. `/challenge` someone to get a place.")
        panel.text(title, _own_place(_, board, asker) if board.barred else empty, *_champions(_, board))
    else:
        lines = (table_line(row, words.listed_name(_, board.names, row.rating.user_id)) for row in board.rows)
        panel.text(title, *lines)
        panel.text(
            *_champions(_, board),
            _own_place(_, board, asker),
            small(_("Rating, then won–drawn–lost in this server's rated games")),
            small(
                None if board.season == ALL_TIME else _("Each month starts at 1000, and ends at midnight UTC")
            ),
        )
    seasons = ((season, season_name(_, season)) for season in (ALL_TIME, *board.months[:MAX_MONTHS], HALL))
    panel.row(menu(seasons, buttons.LEADERBOARD_SEASON(asker.user_id), board.season))
    go_to = partial(buttons.LEADERBOARD_PAGE, asker.user_id, board.season)
    return panel.row(*pager(_, board.page, board.pages, go_to)).row(
        button(_("Challenge"), actions.CHOOSE_OPPONENT()), home_button(_)
    )


def _own_place(_: Speaker, board: Leaderboard, asker: Person) -> str | None:
    player = words.person(_, asker.user_id, asker.display_name)
    if board.own:
        return _("Your place:") + "\n" + table_line(board.own, player)
    if board.barred:
        return _("{player}, you have no place, since a moderator has barred you.", player=player)
    return (
        _("{player}, play a rated game to get a place.", player=player) if board.champions is None else None
    )


def _champions(_: Speaker, board: Leaderboard) -> list[str | None]:
    """People leave, return and are erased, so a past month's first line is not always its champion."""
    if board.champions is None or not (board.rows or board.champions):
        return []
    names = words.together(_, [words.listed_name(_, board.names, each) for each in board.champions])
    leaders = {row.rating.user_id for row in board.rows if row.place == 1}
    why = _("A month's title is for whoever leads at its end, above 1000, among those who are still here.")
    return [
        _("👑 **Champion:** {names}", names=names or _("nobody")),
        small(why if board.page == 1 and not leaders <= set(board.champions) else None),
        small(_("Titles that were given under an earlier rule stand.") if board.has_kept_title else None),
    ]


def table_line(row: Ranked, name: str) -> str:
    rating = row.rating
    record = f"{rating.wins}–{rating.draws}–{rating.losses}"
    line = f"**{row.place}.** {name} · **{points(rating.points)}** · {record}"
    return f"{line} {_MEDALS[row.place]}" if row.place in _MEDALS else line


def _hall(_: Speaker, board: Leaderboard) -> list[str]:
    lines = []
    for level, winners in board.hall.items():
        names = ", ".join(words.listed_name(_, board.names, user_id) for user_id in winners)
        lines.append(words.labelled(_, words.level(_, level), names or _("nobody yet"), bold=True))
    return lines
