"""A tournament's list of games, and one game as an onlooker sees it."""

from functools import partial

from discord import ButtonStyle

from bot.features.watching import buttons
from bot.features.watching.service import games_of
from bot.i18n import Speaker
from bot.model.crosstable import Pairing
from bot.model.match import Match
from bot.model.past_game import PastGame
from bot.service.tournaments.reports import Report
from bot.ui import actions, games, numbers, phone, results, standings, words
from bot.ui import board as boards
from bot.ui.panel import Panel, button, menu, pager, small

MENU_SIZE = 25
NAME = 7  # ems, so that two names and a result fit a phone's menu


def list_panel(_: Speaker, found: Report, page: int) -> Panel:
    tournament, listed = found.tournament, games_of(found.tournament)
    page, pages, shown = standings.paged(len(listed), MENU_SIZE, page)
    panel = Panel(colour=words.ORANGE).text(standings.heading(_, tournament))
    if not listed:
        return panel.text(_("No game has been played yet."))
    options = ((str(each.match_id), _label(_, found, each)) for each in listed[shown])
    panel.row(menu(options, buttons.CHOOSE_GAME(tournament.id), prompt=_("Choose a game…")))
    return panel.row(*pager(_, page, pages, partial(actions.LIST_GAMES, tournament.id)))


def _label(_: Speaker, found: Report, pairing: Pairing) -> str:
    """A menu shows neither markdown nor mentions, so there a name is as it was written."""
    people = (found.names.get(found.tournament.entrants[index].user_id) for index in pairing.seated)
    x, o = (
        phone.cut(each.display_name, NAME) if each else _.capital(_("a former player")) for each in people
    )
    if pairing.half_points:
        return f"{x} {'–'.join(map(words.score, pairing.half_points))} {o}"
    return f"{x} {'⏳' if found.tournament.active else '–'} {o}"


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
        return panel.text(results.result(_, match)).row(*study, back)
    panel.text(
        _("**{player} to move**", player=words.player(_, match, position.turn)),
        small(_("Move {number}", number=numbers.in_text(position.ply + 1))),
    )
    return panel.row(button(_("Refresh"), buttons.LOOK_AGAIN(match.id), ButtonStyle.primary), back)
