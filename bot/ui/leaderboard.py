"""Leaderboards, the hall, and a player's figures."""

from collections import Counter
from datetime import date
from functools import partial

from babel.dates import format_date

from bot.i18n import Speaker
from bot.model.leaderboard import ALL_TIME, PROVISIONAL_GAMES
from bot.model.people import TEXT_THEME, mention
from bot.service.leaderboard.standings import HALL, Leaderboard, Ranked, Stats
from bot.ui import actions, words
from bot.ui.panel import Panel, menu, pager, small
from rendering import render_ratings

MOST_MONTHS = 23  # with all time and the hall, a menu's 25
MOST_RIVALS = 5
HALL_CHARACTERS = 3000
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def season_name(_: Speaker, season: str) -> str:
    if season == ALL_TIME:
        return _("All time")
    if season == HALL:
        return _("Hall of AI wins")
    month = date.fromisoformat(f"{season}-01")
    return words.capital(format_date(month, "LLLL y", locale=_.language.replace("-", "_")))


def leaderboard_panel(_: Speaker, board: Leaderboard, asker_id: int) -> Panel:
    panel = Panel(colour=words.ORANGE)
    title = "### " + _("Leaderboard: {season}", season=season_name(_, board.season))
    if board.season == HALL:
        note = _("Wins in this server, under standard rules, without hints or takebacks.")
        panel.text("### " + season_name(_, HALL), *_hall(_, board), small(note))
    elif not board.rows:
        panel.text(title, _("No rated games yet. `/challenge` someone to get on the board."))
    else:
        lines = (_line(row, words.listed_name(_, board.names, row.rating.user_id)) for row in board.rows)
        panel.text(title, *lines)
        panel.text(
            _("Your place:") + "\n" + _line(board.own, mention(asker_id))
            if board.own
            else _("{player}, play a rated game to get a place.", player=mention(asker_id)),
            small(
                _("Rating, then won–drawn–lost"),
                _("? is provisional: under {count} rated games", count=PROVISIONAL_GAMES),
            ),
        )
    seasons = ((season, season_name(_, season)) for season in (ALL_TIME, *board.months[:MOST_MONTHS], HALL))
    panel.row(menu(seasons, actions.LEADERBOARD_SEASON(asker_id), board.season))
    go_to = partial(actions.LEADERBOARD_PAGE, asker_id, board.season)
    return panel.row(*pager(_, board.page, board.pages, go_to))


def _line(row: Ranked, name: str) -> str:
    rating = row.rating
    points = f"{rating.points}?" if rating.provisional else rating.points
    line = f"**{row.place}.** {name} · **{points}** · {rating.wins}–{rating.draws}–{rating.losses}"
    return f"{line} {_MEDALS[row.place]}" if row.place in _MEDALS and not rating.provisional else line


def _hall(_: Speaker, board: Leaderboard) -> list[str]:
    lines = []
    for level, winners in board.hall.items():
        names: list[str] = []
        room = HALL_CHARACTERS // len(board.hall)
        for user_id in winners:
            name = words.listed_name(_, board.names, user_id)
            room -= len(name) + len(", ")
            if room < 0:
                names.append(_("and {count} more", count=len(winners) - len(names)))
                break
            names.append(name)
        lines.append(f"**{words.level(_, level)}:** {', '.join(names) or _('nobody yet')}")
    return lines


def stats_panel(_: Speaker, stats: Stats, asker_id: int) -> Panel:
    panel = Panel(colour=words.BLUE)
    where = _("Games in this server") if stats.in_server else _("Games outside servers")
    panel.text(f"### {mention(stats.user_id)}", small(where))
    if not stats.record and not stats.against_ai:
        return panel.text(_("No finished games yet. Start one with `/play` or `/challenge`."))
    if stats.record:
        panel.text(
            _rating(_, stats) if stats.in_server else None,
            _("**Against people:** {record}", record=_tally(_, stats.record)),
            _streak(_, *stats.streak),
        )
    if stats.history and stats.theme != TEXT_THEME:
        alt_text = _(
            "The rating after each game: lowest {low}, highest {high}, now {now}.",
            low=min(stats.history),
            high=max(stats.history),
            now=stats.history[-1],
        )
        panel.picture("rating.png", render_ratings(stats.history, theme=stats.theme), alt_text)
    # The asker comes first: it is what they want to know about someone else.
    rivals = sorted(stats.rivals.items(), key=lambda rival: rival[0] != asker_id)[:MOST_RIVALS]
    if rivals:
        panel.text(
            _("**Head to head**"), *(f"{mention(rival)}: {_tally(_, tally)}" for rival, tally in rivals)
        )
    if stats.against_ai:
        lines = (f"{words.level(_, level)}: {_tally(_, tally)}" for level, tally in stats.against_ai.items())
        panel.text(_("**Against the AI**"), *lines)
    return panel


def _rating(_: Speaker, stats: Stats) -> str:
    if stats.ranked is None:
        return _("**Rating:** none yet")
    rating = stats.ranked.rating
    line = _("**Rating:** {points}, place {place}", points=rating.points, place=stats.ranked.place)
    return f"{line} · *{_('provisional')}*" if rating.provisional else line


def _tally(_: Speaker, tally: Counter[int]) -> str:
    return _("{wins} won, {draws} drawn, {losses} lost", wins=tally[2], draws=tally[1], losses=tally[0])


def _streak(_: Speaker, half_points: int, count: int) -> str:
    if half_points == 2:
        return _.plural("**Streak:** {count} win", "**Streak:** {count} wins", count)
    if half_points == 1:
        return _.plural("**Streak:** {count} draw", "**Streak:** {count} draws", count)
    return _.plural("**Streak:** {count} loss", "**Streak:** {count} losses", count)
