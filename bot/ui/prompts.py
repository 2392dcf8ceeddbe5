"""Private questions and lists about one's own games."""

from collections.abc import Callable
from typing import Any

from discord import ButtonStyle, ui

from bot.i18n import Phrase, Speaker
from bot.model.clock import UNTIMED
from bot.model.match import Match
from bot.model.match_state import Kind, Status
from bot.model.people import TEXT_THEME
from bot.service.context import Origin, Request
from bot.ui import actions, board, games, phone, results, words
from bot.ui.panel import Panel, button, home_button, link_button, small
from uttt import Move, Side
from uttt_ai.coach.guard import Slip

MAX_CHOICES = 10  # each is three of a message's 40 components
NAME_IN_A_MENU = 9  # ems
MAX_LISTED = 15  # within its 4000 characters


def confirmation(_: Speaker, question: str, label: str, confirm: str) -> Panel:
    never_mind = button(_("Never mind"), actions.NEVER_MIND())
    return Panel().text(question).row(button(label, confirm, ButtonStyle.danger), never_mind)


def play_button(_: Speaker) -> ui.Button[Any]:
    """Starts the game that `/play` does with no options."""
    return button(_("Play the AI"), actions.PLAY_LEVEL("", ""), ButtonStyle.primary)


def closing(_: Speaker, text: str) -> Panel:
    """Return a last word on something, which still leads on."""
    return Panel().text(text).row(home_button(_))


def continue_button(_: Speaker, label: str, match: Match, origin: Origin) -> ui.Button[Any]:
    """A game that is played here comes to the bottom of the channel. Any other is a link."""
    message = match.message
    if message.channel_id == origin.channel_id or (
        match.lock == origin.lock and (message.stranded or not message.id)
    ):
        return button(label, actions.SHOW_GAME(match.id), ButtonStyle.primary)
    return link_button(label, message.link)


def offer_to_block(_: Speaker, challenger_id: int) -> Panel:
    panel = Panel().text(
        _(
            "You declined. You can also stop all challenges from {player}.",
            player=words.person(_, challenger_id),
        )
    )
    return panel.row(button(_("Block"), actions.BLOCK(challenger_id)), home_button(_))


def confirm_resignation(_: Speaker, match: Match, user_id: int) -> Panel:
    against = opponent(_, match, user_id)
    if match.status is Status.INVITED:
        if match.invitee_id is None:
            question, label = _("Withdraw your open challenge?"), _("Withdraw")
        elif match.challenger_id == user_id:
            question, label = _("Withdraw your challenge to {opponent}?", opponent=against), _("Withdraw")
        else:
            question, label = _("Decline the challenge from {opponent}?", opponent=against), _("Decline")
        return confirmation(_, question, label, actions.ABORT(match.id))
    if match.can_abort and match.kind is not Kind.SOLO:
        question = _("Abort your game against {opponent}? It gets no result.", opponent=against)
        return confirmation(_, question, _("Abort"), actions.ABORT(match.id))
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
        if match.kind is Kind.SOLO or match.start_ply or match.can_abort
        else _("Starting anew resigns that game, which counts as a loss."),
    )
    resume = button(_("Resume"), actions.SHOW_GAME(match.id), ButtonStyle.primary)
    return panel.row(resume, button(_("Start anew"), start_anew, ButtonStyle.danger))


def which_game(_: Speaker, matches: list[Match], user_id: int, choose: Callable[[int], str]) -> Panel:
    panel = Panel().text(_("You have more than one game here. Which do you mean?"))
    for match in matches[:MAX_CHOICES]:
        panel.section(_summary(_, match, user_id), button(_("This one"), choose(match.id)))
    return panel


def where_to_move(_: Speaker, readings: list[tuple[Match, Move | Phrase]], user_id: int) -> Panel:
    """For each game, offer the move that was typed, or say why it cannot be played there."""
    panel = Panel()
    if any(isinstance(reading, Move) for _match, reading in readings):
        panel.text(_("More than one game here waits for you. Tap to play your move."))
    for match, reading in sorted(readings, key=lambda each: not isinstance(each[1], Move))[:MAX_CHOICES]:
        against = _("Against {opponent}", opponent=opponent(_, match, user_id))
        if isinstance(reading, Move):
            play = button(_("Play {move}", move=reading), actions.PLAY_TYPED_MOVE(match.id, reading))
            panel.section("\n".join(filter(None, (f"**{against}**", games.terms(_, match)))), play)
        else:
            panel.text(f"**{against}**", _.say(reading))
    return panel


def held_back(_: Speaker, match: Match, held: Slip) -> Panel:
    """Answer a move that the coach holds back, if it was typed or came from a notice."""
    panel = Panel().text(_("**Coach: sure about {move}?**", move=held.move), games.why_held(_, held))
    return panel.row(
        button(_("Think again"), actions.OPEN_TURN(match.id), ButtonStyle.primary),
        button(_("Play it anyway"), actions.PLAY_HINT(match.id, match.revision, held.move)),
    )


def you_played(_: Speaker, match: Match, user_id: int, move: Move) -> str:
    against = opponent(_, match, user_id)
    return _(
        "You played {move} against {opponent}: {link}", move=move, opponent=against, link=match.message.link
    )


def move_receipt(_: Speaker, match: Match, user_id: int, move: Move, *, in_words: bool) -> Panel:
    panel = Panel().text(you_played(_, match, user_id, move))
    if in_words:
        if match.status is Status.FINISHED:
            panel.text(results.result(_, match))
        board.add_position(_, panel, match.position, [TEXT_THEME], ended=match.status is Status.FINISHED)
    return panel


def games_list(_: Speaker, matches: list[Match], asker: Request) -> Panel:
    if not matches:
        return closing(_, _("You have no running games. Start one with `/play` or `/challenge`."))
    more, first = len(matches) - MAX_LISTED, matches[0]
    panel = Panel(colour=words.BLUE).text(
        "### " + _("Your games"),
        *(_summary(_, match, asker.user_id) for match in matches[:MAX_LISTED]),
        # Translators: It counts games.
        small(_("And {count} more.", count=more)) if more > 0 else None,
    )
    waits = first.waits_for(asker.user_id)
    return panel.row(
        continue_button(_, _("Next game"), first, asker.origin) if waits else None, home_button(_)
    )


# Translators: It is {opponent} in other phrases, after "against". List the forms that they need.
def opponent(_: Speaker, match: Match, user_id: int) -> str:
    if match.ai:
        return _("the AI ({level})", level=words.level(_, match.ai.level))
    if match.kind is Kind.SOLO:
        return _("yourself")
    other = Side.O if match.seats[Side.X].user_id == user_id else Side.X
    return words.player(_, match, other)


def opponent_in_a_menu(_: Speaker, match: Match, user_id: int) -> str:
    """A menu shows neither markdown nor mentions, so there a name is as it was written."""
    other = next((seat for seat in match.seats.values() if seat.user_id not in (None, user_id)), None)
    name = phone.cut(other.name or f"#{match.id}", NAME_IN_A_MENU) if other else opponent(_, match, user_id)
    return _("Against {opponent}", opponent=name)


def _summary(_: Speaker, match: Match, user_id: int) -> str:
    mine = match.is_turn_of(user_id)
    values = {"opponent": opponent(_, match, user_id), "link": match.message.link}
    if match.status is Status.INVITED and match.invitee_id is None:
        line = _("⏳ Your challenge to anyone: {link}", **values)
    elif match.status is Status.INVITED:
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


def opponent_panel(_: Speaker) -> Panel:
    panel = Panel().text(
        _("Whom do you want to play?"), small(_("`/challenge` also has clocks and other rules."))
    )
    panel.row(ui.UserSelect(custom_id=actions.CHALLENGE_PERSON(), placeholder=_("Choose a person…")))
    return panel.row(button(_("Anyone in this channel"), actions.CHALLENGE_ANYONE()))


def offer_of_lessons(_: Speaker) -> Panel:
    panel = Panel().text(_("New to this game? Two minutes of lessons show you how it works."))
    return panel.row(button(_("Show me"), actions.OPEN_LESSON(0), ButtonStyle.primary))
