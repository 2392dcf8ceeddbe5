"""A tournament's private panels: where one stands in it, and the organiser's tools."""

from functools import partial

from discord import ButtonStyle, ui

from bot.i18n import Speaker
from bot.model.match import MIN_RATED_MOVES, Match
from bot.model.paging import paged
from bot.model.tournament import Stage, Tournament
from bot.service.tournaments.reports import Report
from bot.ui import actions, standings, words
from bot.ui.panel import Panel, button, link_button, menu, pager, small
from bot.ui.prompts import confirmation, opponent
from bot.ui.tournaments import refused_boards, repetition

MENU_SIZE = 25


def entry_panel(_: Speaker, found: Report) -> Panel:
    """Say what comes next for the asker, and lead them to their board if they have one."""
    tournament, match = found.tournament, found.match
    entrant = tournament.entrant(found.user_id)
    has_more = (
        tournament.active and tournament.has_games_to_come and not tournament.is_knocked_out(found.user_id)
    )
    is_unplaced = tournament.active and entrant is not None and entrant.unplaced and not entrant.withdrawn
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
    panel = Panel().text(
        _state(_, found),
        pausing if match and entrant and entrant.paused else None,
        _("You have given up your place, so you play on without one.") if is_unplaced else None,
    )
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
    if latest and not latest.half_points and tournament.warning:
        return refused_boards(_, tournament)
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


def manage_panel(_: Speaker, found: Report, page: int, *, manager: bool = False) -> Panel:
    tournament = found.tournament
    people = [found.names[user_id] for user_id in found.names if tournament.is_in(user_id)]
    people.sort(key=lambda person: person.display_name.casefold())
    page, pages, shown = paged(len(people), MENU_SIZE, page)
    panel = Panel(colour=words.ORANGE).text(
        standings.heading(_, tournament),
        repetition(_, tournament),
        None if people else small(_("Nobody has joined yet.")),
    )
    if listed := [(str(each.user_id), f"{each.display_name} ({each.username})") for each in people[shown]]:
        panel.row(menu(listed, actions.ASK_TO_REMOVE_ENTRANT(tournament.id), prompt=_("Remove a player")))
    panel.row(*pager(_, page, pages, partial(actions.MANAGE_TOURNAMENT, tournament.id)))
    running = tournament.stage is Stage.RUNNING
    panel.row(
        None
        if running
        else button(_("Change the title or start"), actions.ASK_TO_EDIT_TOURNAMENT(tournament.id))
    )
    if tournament.weekly:
        panel.row(button(_("Stop repeating"), actions.SET_WEEKLY(tournament.id, False)))
    elif manager and not running:
        panel.row(button(_("Repeat every week"), actions.SET_WEEKLY(tournament.id, True)))
    return panel.row(
        button(_("End early"), actions.ASK_TO_END_TOURNAMENT(tournament.id)) if running else None,
        button(_("Cancel the tournament"), actions.ASK_TO_CANCEL_MANAGED(tournament.id)),
    )


def confirm_leaving(_: Speaker, found: Report) -> Panel:
    tournament = found.tournament
    question = (
        _("Leave the tournament? You lose your place in it. **Pause** keeps it.")
        if tournament.format.takes_latecomers
        else _("Leave the tournament? You lose your place in it, and forfeit the rest of your games.")
    )
    lines = (
        question,
        _own_game(_, found.match),
        _struck_out(_, tournament, found.user_id, found.match is not None),
    )
    return confirmation(_, _lines(*lines), _("Leave"), actions.LEAVE_TOURNAMENT(tournament.id))


def confirm_removal(_: Speaker, found: Report, user_id: int) -> Panel:
    tournament = found.tournament
    leaves = tournament.has_place_to_lose(found.user_id) and tournament.is_still_in_knockout(found.user_id)
    lines = [
        _("Remove {player}? They cannot join again.", player=words.person(_, user_id)),
        _("**You play in this knockout, so you also leave it.**")
        if leaves
        else _own_place(_, tournament, found.user_id),
    ]
    own_game = found.match if found.match and user_id in found.match.people else None
    lines.append(_own_game(_, found.match if leaves else own_game))
    if own_game is None and tournament.stage is Stage.RUNNING and user_id != found.user_id:
        lines.append(_("If they are playing, their opponent wins by forfeit, and no rating changes."))
    lines += [_struck_out(_, tournament, user_id, own_game is not None), _on_record(_, tournament)]
    return confirmation(_, _lines(*lines), _("Remove"), actions.REMOVE_ENTRANT(tournament.id, user_id))


def confirm_ending(_: Speaker, found: Report) -> Panel:
    question = _lines(
        _("End the tournament now? The standings become final."),
        _own_place(_, found.tournament, found.user_id),
    )
    confirm = actions.END_TOURNAMENT(found.tournament.id)
    return confirmation(_, _with_cost(_, question, found), _("End early"), confirm)


def asked_again(_: Speaker, question: Panel) -> Panel:
    """Return a question whose first asking has been overtaken by the tournament's start, or by a new game."""
    question.items.insert(0, ui.TextDisplay(_("The tournament has moved on since I asked, so I ask again.")))
    return question


def confirm_cancelling(_: Speaker, found: Report) -> Panel:
    signing_up = found.tournament.stage is Stage.SIGN_UP
    question = _("Cancel this sign-up?") if signing_up else _("Cancel the tournament? Nobody wins it.")
    question = _lines(question, _("It will no longer repeat either.") if found.tournament.weekly else None)
    confirm = actions.CANCEL_TOURNAMENT(found.tournament.id)
    return confirmation(_, _with_cost(_, question, found), _("Cancel the tournament"), confirm)


def _with_cost(_: Speaker, question: str, found: Report) -> str:
    others = len(found.tournament.undecided) > bool(found.match)
    stopping = (
        _("The other running games stop without a result, so yours gives no point either.")
        if found.match
        else _("Its running games stop without a result.")
    )
    return _lines(
        question, _own_game(_, found.match), stopping if others else None, _on_record(_, found.tournament)
    )


def _lines(*lines: str | None) -> str:
    return "\n".join(filter(None, lines))


def own_cost(_: Speaker, tournament: Tournament, user_id: int, *, against: int | None = None) -> str | None:
    """Say what stepping in costs someone who plays in the tournament. `against` is whom they would remove."""
    if not tournament.has_place_to_lose(user_id):
        return None
    pairing = tournament.latest_pairing(user_id)
    playing = (
        tournament.players(pairing) if pairing and pairing.match_id and not pairing.half_points else None
    )
    leaves = tournament.is_still_in_knockout(user_id)
    resigns = playing is not None and (leaves or (against is not None and against in playing))
    return _lines(
        _("**You play in this knockout, so you also leave it.**")
        if leaves
        else _own_place(_, tournament, user_id),
        _("You resign your running game. It counts as a loss.") if resigns else None,
    )


def _own_place(_: Speaker, tournament: Tournament, user_id: int) -> str | None:
    if not tournament.has_place_to_lose(user_id):
        return None
    return _("**You play in this tournament, so you give up your own place in it.**")


def _own_game(_: Speaker, match: Match | None) -> str | None:
    if match is None:
        return None
    if match.rated and not match.unrated and match.position.ply >= MIN_RATED_MOVES:
        return _("You resign your running game. It counts as a loss, and costs you rating.")
    return _("You resign your running game. It counts as a loss.")


def _struck_out(_: Speaker, tournament: Tournament, user_id: int, resigning: bool) -> str | None:
    if not tournament.would_strike_out(user_id, resigning=resigning):
        return None
    return _(
        "{player} will have played under half of the games, so those give nobody any points.",
        player=words.person(_, user_id),
    )


def _on_record(_: Speaker, tournament: Tournament) -> str | None:
    running = tournament.stage is Stage.RUNNING
    return small(_("The tournament's message will show that you did this.")) if running else None
