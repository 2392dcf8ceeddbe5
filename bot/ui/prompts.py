"""Private questions and lists about one's own games."""

from collections.abc import Callable
from typing import Any

from discord import ButtonStyle, ui

from bot.i18n import Speaker
from bot.model.clock import UNTIMED
from bot.model.match import Kind, Match, Status
from bot.model.people import TEXT_THEME
from bot.model.seat import Holder
from bot.service import levels
from bot.ui import actions, board, results, words
from bot.ui.panel import Panel, button, small
from uttt import Move, Side

MOST_CHOICES = 10  # each is three of a message's 40 components
MOST_LISTED = 15  # within its 4000 characters


def confirmation(_: Speaker, question: str, label: str, confirm: str) -> Panel:
    never_mind = button(_("Never mind"), actions.NEVER_MIND())
    return Panel().text(question).row(button(label, confirm, ButtonStyle.danger), never_mind)


def play_button(_: Speaker) -> ui.Button[Any]:
    """Starts the game that `/play` does with no options."""
    return button(_("Play the AI"), actions.START_ANEW(0, levels.DEFAULT, "", "x"), ButtonStyle.primary)


def confirm_resignation(_: Speaker, match: Match, user_id: int) -> Panel:
    if match.kind is Kind.SOLO:
        return confirmation(_, _("End this game without a result?"), _("End game"), actions.RESIGN(match.id))
    question = _("Resign against {opponent}? It counts as a loss.", opponent=opponent(_, match, user_id))
    if match.start_ply:
        question = _("Resign this practice game? It does not count.")
    return confirmation(_, question, _("Resign"), actions.RESIGN(match.id))


def resume_or_restart(_: Speaker, match: Match, user_id: int, start_anew: str) -> Panel:
    panel = Panel().text(
        _(
            "You already have a game in this channel, against {opponent}.",
            opponent=opponent(_, match, user_id),
        ),
        None
        if match.kind is Kind.SOLO or match.start_ply
        else _("Starting anew resigns it, which counts as a loss."),
    )
    resume = button(_("Resume"), actions.SHOW_GAME(match.id), ButtonStyle.primary)
    return panel.row(resume, button(_("Start anew"), start_anew, ButtonStyle.danger))


def which_game(_: Speaker, matches: list[Match], user_id: int, choose: Callable[[int], str]) -> Panel:
    panel = Panel().text(_("You have more than one game here. Which do you mean?"))
    for match in matches[:MOST_CHOICES]:
        panel.section(_summary(_, match, user_id), button(_("This one"), choose(match.id)))
    return panel


def move_receipt(_: Speaker, match: Match, move: Move, *, in_words: bool) -> Panel:
    panel = Panel().text(_("You played {move}: {link}", move=move, link=match.message.link))
    if in_words:
        if match.status is Status.FINISHED:
            panel.text(results.result(_, match))
        board.add_position(_, panel, match.position, [TEXT_THEME], ended=match.status is Status.FINISHED)
    return panel


def games_list(_: Speaker, matches: list[Match], user_id: int) -> Panel:
    if not matches:
        return Panel().text(_("You have no running games. Start one with `/play` or `/challenge`."))
    more = len(matches) - MOST_LISTED
    return Panel(colour=words.BLUE).text(
        "### " + _("Your games"),
        *(_summary(_, match, user_id) for match in matches[:MOST_LISTED]),
        small(_("And {count} more.", count=more)) if more > 0 else None,
    )


def opponent(_: Speaker, match: Match, user_id: int) -> str:
    if match.ai:
        return _("the AI ({level})", level=words.level(_, match.ai.level))
    if match.kind is Kind.SOLO:
        return _("yourself")
    other = Side.O if match.seats[Side.X].user_id == user_id else Side.X
    return _("anyone") if match.seats[other].holder is Holder.NOBODY else words.player(_, match, other)


def _summary(_: Speaker, match: Match, user_id: int) -> str:
    mine = match.waits_for(user_id)
    values = {"opponent": opponent(_, match, user_id), "link": match.message.link}
    if match.status is Status.INVITED:
        line = (
            _("🔔 **A challenge** from {opponent}: {link}", **values)
            if mine
            else _("⏳ Your challenge to {opponent}: {link}", **values)
        )
    elif mine:
        line = _("🔔 **Your move** against {opponent}: {link}", **values)
    else:
        line = _("⏳ Their move, against {opponent}: {link}", **values)
    timed = match.clock.started_at and (match.clock.control.name != UNTIMED or match.notice.reminded)
    offered = match.offer is not None and match.offer.side is not match.side_of(user_id)
    detail = small(
        _("Tournament") if match.tournament_id else None,
        _("Time runs out {when}", when=words.relative(match.deadline)) if timed and match.deadline else None,
        _("An offer waits for your answer") if offered else None,
        _("Its channel is gone: use `/board` in another channel of that server")
        if match.message.stranded
        else None,
    )
    return f"{line}\n{detail}" if detail else line
