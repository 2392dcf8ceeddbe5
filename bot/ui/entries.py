"""A tournament's private panels: where one stands in it, and the organiser's tools."""

from functools import partial

from discord import ButtonStyle

from bot.i18n import Speaker
from bot.model.tournament import Stage, Tournament
from bot.service.tournaments.reports import Report
from bot.ui import actions, standings, words
from bot.ui.panel import Panel, button, link_button, menu, pager, small
from bot.ui.prompts import confirmation, opponent

MENU_SIZE = 25


def entry_panel(_: Speaker, found: Report) -> Panel:
    """Say what comes next for the asker, and lead them to their board if they have one."""
    tournament, match = found.tournament, found.match
    entrant = tournament.entrant(found.user_id)
    has_more = (
        tournament.active and tournament.has_games_to_come and not tournament.is_knocked_out(found.user_id)
    )
    toggle = None
    if has_more and entrant and entrant.paused and not entrant.withdrawn:
        toggle = button(
            _.sense("after a pause in a tournament", "Resume"),
            actions.RESUME(tournament.id),
            ButtonStyle.success,
        )
    elif has_more and tournament.format.takes_latecomers:
        toggle = (
            button(_("Pause"), actions.PAUSE(tournament.id))
            if tournament.is_in(found.user_id)
            else button(_("Join"), actions.RESUME(tournament.id), ButtonStyle.success)
        )
    if match and match.message.id:
        board = link_button(_("Go to my board"), match.message.link)
    else:
        board = button(_("My board"), actions.FIND_BOARD(tournament.id))
    pausing = _("You are paused, so you get no new game after this one.")
    panel = Panel().text(_state(_, found), pausing if match and entrant and entrant.paused else None)
    return panel.row(board if tournament.active else None, toggle, standings.lookups(_, tournament)[0])


def _state(_: Speaker, found: Report) -> str:
    tournament, match, user_id = found.tournament, found.match, found.user_id
    entrant, latest = tournament.entrant(user_id), tournament.latest_pairing(user_id)
    if not tournament.active:
        return _("This tournament is over: {link}", link=tournament.message.link)
    if entrant is None or entrant.withdrawn:
        return _("You are not in this tournament.")
    if match and match.message.id:
        return _(
            "You are playing {opponent}: {link}",
            opponent=opponent(_, match, user_id),
            link=match.message.link,
        )
    if latest and not latest.half_points:
        return _("Your board is on its way, and I will ping you there. If it does not come, use `/board`.")
    if tournament.is_knocked_out(user_id):
        return _("You are out of this knockout. Thank you for playing.")
    if not tournament.has_games_to_come:
        return _("You have no more games. The result follows when the last ones have ended.")
    if entrant.paused:
        return _("You are paused, and get no games until you resume. You keep your points.")
    if not tournament.format.has_rounds:
        return _("You are in. I will ping you as soon as an opponent is free.")
    if latest and latest.is_bye and latest.round == tournament.round:
        return _("You have a bye in this round. I will ping you when the next begins.")
    return _("You are in. I will ping you when the next round begins.")


def manage_panel(_: Speaker, found: Report, page: int) -> Panel:
    tournament = found.tournament
    people = [found.names[user_id] for user_id in found.names if tournament.is_in(user_id)]
    people.sort(key=lambda person: person.display_name.casefold())
    page, pages, shown = standings.paged(len(people), MENU_SIZE, page)
    panel = Panel(colour=words.ORANGE).text(
        standings.heading(_, tournament), None if people else small(_("Nobody has joined yet."))
    )
    if listed := [(str(each.user_id), f"{each.display_name} ({each.username})") for each in people[shown]]:
        panel.row(menu(listed, actions.ASK_TO_REMOVE_ENTRANT(tournament.id), prompt=_("Remove a player")))
    panel.row(*pager(_, page, pages, partial(actions.MANAGE_TOURNAMENT, tournament.id)))
    running = tournament.stage is Stage.RUNNING
    return panel.row(
        button(_("End early"), actions.ASK_TO_END_TOURNAMENT(tournament.id)) if running else None,
        button(_("Cancel the tournament"), actions.ASK_TO_CANCEL_MANAGED(tournament.id)),
    )


def confirm_leaving(_: Speaker, tournament: Tournament) -> Panel:
    question = (
        _("Leave the tournament? You lose any running game in it, and your place. **Pause** keeps both.")
        if tournament.format.takes_latecomers
        else _("Leave the tournament? You lose any running game in it and your place, and forfeit the rest.")
    )
    return confirmation(_, question, _("Leave"), actions.LEAVE_TOURNAMENT(tournament.id))


def confirm_removal(_: Speaker, tournament: Tournament, user_id: int) -> Panel:
    question = _("Remove {player}? They cannot join again.", player=words.person(_, user_id))
    if tournament.stage is Stage.RUNNING:
        question += " " + _("If they are playing, their opponent gets the point, and no rating changes.")
    return confirmation(_, question, _("Remove"), actions.REMOVE_ENTRANT(tournament.id, user_id))


def confirm_ending(_: Speaker, found: Report) -> Panel:
    question = _("End the tournament now? The standings become final.")
    confirm = actions.END_TOURNAMENT(found.tournament.id)
    return confirmation(_, _with_cost(_, question, found), _("End early"), confirm)


def confirm_cancelling(_: Speaker, found: Report) -> Panel:
    signing_up = found.tournament.stage is Stage.SIGN_UP
    question = _("Cancel this sign-up?") if signing_up else _("Cancel the tournament? Nobody wins it.")
    confirm = actions.CANCEL_TOURNAMENT(found.tournament.id)
    return confirmation(_, _with_cost(_, question, found), _("Cancel the tournament"), confirm)


def _with_cost(_: Speaker, question: str, found: Report) -> str:
    if found.match:
        return f"{question} " + _("Your own game counts as resigned, and any others stop without a result.")
    return (
        f"{question} " + _("Its running games stop without a result.")
        if found.tournament.undecided
        else question
    )
