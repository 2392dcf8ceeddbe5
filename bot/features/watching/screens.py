"""A tournament's list of games, and one game as an onlooker sees it."""

from functools import partial

from discord import ButtonStyle

from bot.features.watching import buttons
from bot.features.watching.service import Page
from bot.i18n import Speaker
from bot.model.match import Match
from bot.model.past_game import PastGame
from bot.model.people import ERASED
from bot.service.tournaments.reports import Report
from bot.ui import actions, games, numbers, phone, results, standings, words
from bot.ui import board as boards
from bot.ui.panel import Panel, button, menu, pager, small
from uttt import Side

NAME = 7  # ems, so that two names and a result fit a phone's menu


def list_panel(_: Speaker, page: Page) -> Panel:
    tournament = page.report.tournament
    panel = Panel(colour=words.ORANGE).text(standings.heading(_, tournament))
    if not page.games:
        return panel.text(_("No game has been played yet."))
    options = ((str(each.id), _label(_, page.report, each)) for each in page.games)
    panel.row(menu(options, buttons.CHOOSE_GAME(tournament.id), prompt=_("Choose a game…")))
    return panel.row(*pager(_, page.number, page.pages, partial(actions.LIST_GAMES, tournament.id)))


def _label(_: Speaker, found: Report, match: Match) -> str:
    """A menu shows neither markdown nor mentions, so there a name is as it was written."""
    sides = Side.X, Side.O
    people = (found.names.get(match.seats[side].user_id or ERASED) for side in sides)
    x, o = (
        phone.cut(each.display_name, NAME) if each else _.capital(_("a former player")) for each in people
    )
    if match.has_result or match.winner:
        return f"{x} {'–'.join(words.score(match.half_points(side)) for side in sides)} {o}"
    return f"{x} {'⏳' if match.is_running else '–'} {o}"


def game_panel(_: Speaker, match: Match, theme: str, now: int) -> Panel:
    """Until a game is over, nothing here leads to the engine."""
    position, running = match.position, match.is_running
    leader = position.turn if running else match.winner
    panel = Panel(colour=words.SIDE_COLOURS[leader] if leader else words.GREY).text(
        games.terms(_, match),
        *words.rules_notes(_, match.rules),
        games.heading_with_clocks(_, match, now)
        if running and match.clock.is_live
        else games.heading(_, match),
    )
    boards.add_position(_, panel, position, [theme], ended=not (running or position.outcome))
    back = button(_("Back"), actions.LIST_GAMES(match.tournament_id or 0, 1))
    if not running:
        study = results.study_buttons(_, PastGame.of(match))[:2] if position.ply > 1 else ()
        ruling = small(_(results.WHY_UNRATED[match.unrated])) if match.unrated else None
        return panel.text(results.result(_, match), ruling).row(*study, back)
    panel.text(
        _("**{player} to move**", player=words.player(_, match, position.turn)),
        small(_("Move {number}", number=numbers.in_text(position.ply + 1))),
    )
    return panel.row(button(_("Refresh"), buttons.LOOK_AGAIN(match.id), ButtonStyle.primary), back)
