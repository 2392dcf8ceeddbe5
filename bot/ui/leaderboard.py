"""Leaderboards and the hall, and how a rating is put into words."""

from datetime import date
from functools import partial
from typing import Any

from babel import Locale
from babel.dates import format_date
from discord import ui

from bot.i18n import Said, Speaker
from bot.model.leaderboard import ALL_TIME, PROVISIONAL_GAMES, Ranked
from bot.model.people import mention
from bot.service.leaderboard.standings import HALL, Leaderboard
from bot.ui import actions, words
from bot.ui.panel import Panel, button, home_button, menu, pager, small

MOST_MONTHS = 23  # with all time and the hall, a menu's 25
HALL_CHARACTERS = 3000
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
    first, pattern = (
        date.fromisoformat(f"{month}-01"),
        Locale.parse(_.locale).datetime_skeletons["yMMMM"].pattern,
    )
    alone, genitive = (format_date(first, each, _.locale) for each in (pattern, pattern.replace("L", "M")))
    return Said.in_forms(alone, {"gen": genitive})


def points(rating: float, provisional: bool | None = False) -> str:
    return f"{round(rating)}?" if provisional else str(round(rating))


def signed(change: float) -> str:
    return f"{round(change):+}".replace("-", "−") if round(change) else "±0"


# Translators: "?" is the mark after a rating that is still provisional.
def provisional_note(_: Speaker, opponents_needed: int) -> str:
    # Translators: It is {games} in the note on provisional ratings.
    games = _.plural("{count} rated game", "{count} rated games", PROVISIONAL_GAMES)
    if not opponents_needed:
        return _("? is provisional, and listed last: under {games}", games=games)
    # Translators: It is {opponents} in the note on provisional ratings.
    opponents = _.plural("{count} opponent", "{count} opponents", opponents_needed)
    return _(
        "? is provisional, and listed last: under {games} or {opponents}", games=games, opponents=opponents
    )


def table_button(_: Speaker, season: str) -> ui.Button[Any]:
    return button(_("Leaderboard"), actions.LEADERBOARD_PAGE(NOBODY, season, 1))


def leaderboard_panel(_: Speaker, board: Leaderboard, asker_id: int) -> Panel:
    panel = Panel(colour=words.ORANGE)
    title = "### " + _("Leaderboard: {season}", season=season_name(_, board.season))
    if board.season == HALL:
        note = _("Who has beaten the AI in this server, under standard rules and without hints or Undo.")
        panel.text("### " + season_name(_, HALL), *_hall(_, board), small(note))
    elif not board.rows:
        panel.text(title, _("No rated games yet. `/challenge` someone to get a place."))
    else:
        lines = (table_line(row, words.listed_name(_, board.names, row.rating.user_id)) for row in board.rows)
        panel.text(title, *lines)
        shown = [*board.rows, board.own] if board.own else board.rows
        panel.text(
            _("Your place:") + "\n" + table_line(board.own, mention(asker_id))
            if board.own
            else _("{player}, play a rated game to get a place.", player=mention(asker_id)),
            small(_("Rating, then won–drawn–lost in this server's rated games")),
            small(
                None if board.season == ALL_TIME else _("Each month starts at 1000, and ends at midnight UTC")
            ),
            small(
                provisional_note(_, board.opponents_needed) if any(row.provisional for row in shown) else None
            ),
        )
    seasons = ((season, season_name(_, season)) for season in (ALL_TIME, *board.months[:MOST_MONTHS], HALL))
    panel.row(menu(seasons, actions.LEADERBOARD_SEASON(asker_id), board.season))
    go_to = partial(actions.LEADERBOARD_PAGE, asker_id, board.season)
    return panel.row(*pager(_, board.page, board.pages, go_to)).row(
        button(_("Challenge"), actions.CHOOSE_OPPONENT()), home_button(_)
    )


def table_line(row: Ranked, name: str) -> str:
    rating = row.rating
    record = f"{rating.wins}–{rating.draws}–{rating.losses}"
    line = f"**{row.place}.** {name} · **{points(rating.points, row.provisional)}** · {record}"
    return f"{line} {_MEDALS[row.place]}" if row.place in _MEDALS and not row.provisional else line


def _hall(_: Speaker, board: Leaderboard) -> list[str]:
    lines = []
    for level, winners in board.hall.items():
        names: list[str] = []
        room = HALL_CHARACTERS // len(board.hall)
        for user_id in winners:
            name = words.listed_name(_, board.names, user_id)
            room -= len(name) + len(", ")
            if room < 0:
                rest = len(winners) - len(names)
                names.append(_.plural("and {count} more player", "and {count} more players", rest))
                break
            names.append(name)
        lines.append(words.labelled(_, words.level(_, level), ", ".join(names) or _("nobody yet"), bold=True))
    return lines
