"""The one message of a game.

The pad must not move under the finger, whether the chat is anchored at its top or at its bottom. So a
running game keeps the same number of lines and rows throughout, and every line that changes is short
enough for a phone, in each language: a name in it is cut to fit.
"""

from functools import partial
from typing import Any

from discord import ButtonStyle, ui

from bot.i18n import N_, Speaker
from bot.model.clock import MINUTE, UNTIMED
from bot.model.grid import board_name
from bot.model.match import Match
from bot.model.match_state import Kind, OfferKind
from bot.model.people import TEXT_THEME
from bot.model.seat import Holder
from bot.settings import ADAPTIVE
from bot.ui import actions, numbers, phone, words
from bot.ui import board as boards
from bot.ui.marks import mark
from bot.ui.panel import Panel, button, small
from bot.ui.results import add_ending
from uttt import Move, Side
from uttt_ai.coach.guard import Gift, Slip

LOW_ON_TIME = MINUTE
# Translators: One line of small print on a phone, with room for a name. At most 32 characters.
_OFFERS = {  # by the offer, and whether its side is to move
    (OfferKind.DRAW, False): N_("**{player} offers a draw.**"),
    (OfferKind.DRAW, True): N_("**{player} offers a draw.**"),
    (OfferKind.TAKEBACK, False): N_("**{player} asks to undo.**"),
    (OfferKind.TAKEBACK, True): N_("**{player} asks to undo 2 moves.**"),
}
# Translators: One line of small print on a phone, with room for a name. At most 32 characters.
_REFUSALS = {  # by the offer, and whether the side that made it took it back
    (OfferKind.DRAW, False): N_("**{player} declined the draw.**"),
    (OfferKind.TAKEBACK, False): N_("**{player} declined the undo.**"),
    (OfferKind.DRAW, True): N_("{player} withdrew the offer."),
    (OfferKind.TAKEBACK, True): N_("{player} withdrew the request."),
}


def game_panel(
    _: Speaker, match: Match, picked: int | None, now: int, rated_score: dict[Side, int] | None = None
) -> Panel:
    position, running = match.position, match.is_running
    leader = position.turn if running else match.winner
    panel = Panel(colour=words.SIDE_COLOURS[leader] if leader else words.GREY)
    # The small print comes first, so that it is what leaves a short screen.
    notes = (
        terms(_, match),
        small(series(_, match)),
        *words.rules_notes(_, match.rules),
        _gambit_note(_, match),
    )
    panel.text(
        *notes, heading_with_clocks(_, match, now) if running and match.clock.is_live else heading(_, match)
    )
    seats = match.seats[position.turn], match.seats[position.turn.other]
    themes = [seat.theme for seat in seats if seat.holder is not Holder.AI]
    # One player's sentences would push the other's picture and pad apart, so then they come last.
    above = [theme for theme in themes if theme != TEXT_THEME] or themes
    board = boards.board_in_play(position, picked) if running else None
    ended = not running and position.outcome is None
    add_position = partial(
        boards.add_position, _, panel, position, picked=board, ended=ended, previous=answered_move(match)
    )
    if held := match.ai and match.ai.held:
        add_position = partial(boards.add_position, _, panel, position.play(held.move), reply=held.reply)
    add_position(above)
    if held:
        _add_warning(_, panel, match, held)
    elif running:
        _add_play(_, panel, match, board, now)
    else:
        add_ending(_, panel, match, rated_score)
    if above != themes:
        add_position([TEXT_THEME])
    return panel


def heading(_: Speaker, match: Match) -> str:
    return "\n".join(words.seat(_, match, side) for side in Side)


def heading_with_clocks(_: Speaker, match: Match, now: int) -> str:
    return "\n".join(
        words.seat(_, match, side, words.minutes_and_seconds(match.time_left(side, now))) for side in Side
    )


def practice(_: Speaker, start_ply: int) -> str | None:
    return _("Practice from move {number}", number=numbers.in_text(start_ply + 1)) if start_ply else None


def terms(_: Speaker, match: Match) -> str | None:
    return small(
        practice(_, match.start_ply),
        _("Tournament") if match.tournament_id else None,
        _("With the coach") if match.ai and match.ai.coach else None,
        _stake(_, match),
        None if match.clock.control.name == UNTIMED else words.clock(_, match.clock.control.name),
        words.adaptive(_, match.ai.strength) if match.ai and match.ai.level == ADAPTIVE else None,
        _("O advances on a draw") if match.fixture and match.fixture.decider else None,
    )


def _stake(_: Speaker, match: Match) -> str | None:
    if match.kind is not Kind.PEOPLE:
        return None
    if not match.rated:
        return _("Casual")
    counts = not match.unrated and (match.is_running or match.has_result)
    return _("Rated") if counts else _("Not rated")


# Translators: Over a run of rematches. {standing} is "{player} leads {score}" or "level at {score}".
def series(_: Speaker, match: Match) -> str | None:
    if not any(seat.series for seat in match.seats.values()):
        return None
    scored = {side: match.seats[side].series + match.half_points(side) for side in Side}
    return _("Series: {standing}", standing=words.lead(_, match, scored))


def _gambit_note(_: Speaker, match: Match) -> str | None:
    if not match.ai or match.ai.level != "orlin":
        return None
    if match.seats[Side.X].holder is not Holder.AI:
        return small(_("This level plays the Orlin Gambit only as X. As O it plays like Expert."))
    return small(_("This level plays the Orlin Gambit: it gives up the centre board for the other centres."))


def answered_move(match: Match) -> Move | None:
    """Return the person's move that the AI has just answered, since both may arrive in one update."""
    position = match.position
    ai_moved_last = match.seats[position.turn.other].holder is Holder.AI
    return match.game.moves[-2] if ai_moved_last and position.ply >= match.start_ply + 2 else None


def _add_play(_: Speaker, panel: Panel, match: Match, board: int | None, now: int) -> None:
    panel.text(_whose_move(_, match), small(where(_, match, board)))
    key = match.id, match.revision
    pick, play = partial(actions.PICK_BOARD, *key), partial(actions.PLAY_MOVE, *key)
    hint = None if match.bars_the_engine else _hint_button(_, match)
    boards.add_pad(panel, match.position, board, pick, play, enabled=not match.ai_to_move, beside=hint)
    panel.text(small(_note(_, match, now)))
    _add_controls(_, panel, match, board)


# Translators: One line of small print on a phone. "It" is the player's move. At most 40 characters.
def why_held(_: Speaker, held: Slip) -> str:
    if held.gift is Gift.GAME:
        return _("It gives away the game.")
    if held.gift is Gift.BOARD and held.reply:
        return _("The AI could then win board {number}.", number=held.reply.board)
    return _("It gives the AI a free move.")


def _add_warning(_: Speaker, panel: Panel, match: Match, held: Slip) -> None:
    """It has the lines and rows of any other turn."""
    key, position = (match.id, match.revision), match.position
    # Translators: One line on a phone, above the buttons. {move} is two digits. At most 26 characters.
    panel.text(
        f"{mark(position.turn)} " + _("**Coach: sure about {move}?**", move=held.move),
        small(why_held(_, held)),
    )
    pick, play = partial(actions.PICK_BOARD, *key), partial(actions.PLAY_MOVE, *key)
    boards.add_pad(panel, position, held.move.board, pick, play, enabled=False)
    # Translators: One line of small print on a phone. At most 40 characters.
    panel.text(small(_("The coach's advice counts as help.")))
    # Translators: These two share a phone's row. At most 14 characters.
    panel.row(
        button(_("Think again"), actions.THINK_AGAIN(*key), ButtonStyle.primary),
        button(_("Play it anyway"), actions.PLAY_ANYWAY(*key, held.move)),
    )


def _hint_button(_: Speaker, match: Match) -> ui.Button[Any]:
    """A row of its own would make the message too tall, so a long word gives way to a sign."""
    label, custom_id = _("Hint"), actions.HINT_FROM_BOARD(match.id)
    is_read_aloud = any(seat.theme == TEXT_THEME for seat in match.seats.values())
    if is_read_aloud or phone.width(label) <= phone.BESIDE_THE_PAD:
        return button(label, custom_id, disabled=match.ai_to_move)
    return ui.Button(emoji="💡", custom_id=custom_id, disabled=match.ai_to_move)


# Translators: One line on a phone, above the buttons. At most 26 characters.
def _whose_move(_: Speaker, match: Match) -> str:
    side = match.position.turn
    before, template = f"{mark(side)} ", N_("**{player} to move**")
    if match.ai:
        return before + (_("**The AI is thinking…**") if match.ai_to_move else _("**Your move**"))
    if match.kind is Kind.SOLO:
        return before + _(template, player=side)
    return before + words.about(_, template, match, side, phone.LINE - phone.width(before))


# Translators: One line of small print on a phone. Cells and boards have numbers here. At most 40 characters.
def where(_: Speaker, match: Match, board: int | None) -> str:
    """Newcomers take the jumps between boards for chance, so each one is explained."""
    position, last = match.position, match.position.last_move
    if match.explains_sending and last and not boards.can_go_back(position, board):
        if position.forced_board == last.cell:
            return _("Cell {number} was played, so board {number} is next.", number=last.cell)
        if board is None:
            return _("Board {number} is closed, so pick any other.", number=last.cell)
    return which_board(_, board)


# Translators: One line of small print on a phone. At most 40 characters.
def which_board(_: Speaker, board: int | None) -> str:
    return _.capital(_.say(board_name(board))) if board else _("Pick any board, then a cell.")


# Translators: One line of small print on a phone. At most 40 characters.
def _note(_: Speaker, match: Match, now: int) -> str:
    """Return the most pressing thing to say. None has an emoji, which could make the line taller."""
    about = partial(words.about, _, match=match, room=phone.SMALL_LINE)
    is_live = match.clock.is_live
    # A live clock that is yet to start does so when this message arrives.
    deadline = now + match.live_time if is_live and not match.clock.started_at else match.deadline or now
    when, number = words.relative(deadline), numbers.in_text(match.position.ply + 1)
    if match.awaits_claim:
        return about(N_("**{player} has not come.**"), side=Side.X)
    if offer := match.offer:
        return about(_OFFERS[offer.kind, offer.side is match.position.turn], side=offer.side)
    if deadline <= now + LOW_ON_TIME if is_live else match.notice.reminded:
        return _("**Time runs out {when}.**", when=when)
    if refusal := match.refusal:
        return about(_REFUSALS[refusal.kind, refusal.by is refusal.side], side=refusal.by)
    if match.ai and match.ai.assisted and match.suits_the_ladder:
        return (
            _("The AI was busy: a win is not rated.")
            if match.ai.rushed
            else _("After help or Undo, a win is not rated.")
        )
    if match.awaits_arrival and is_live:
        return _("First move due {when}", when=when)
    # Even a game with no clock is lost by someone who stays away.
    if match.kind is Kind.PEOPLE or (match.ai and match.ai.at_stake and not match.ai_to_move):
        return _("Move {number}, due {when}", number=number, when=when)
    return _("Move {number}", number=number)


# Translators: Three of these must share a phone's row, which takes about 22 letters. Undo takes a move back,
# Draw offers a draw, Agree accepts either, Back returns to the choice of a board, and Abort ends a game
# before it counts. At most 11 characters.
def _add_controls(_: Speaker, panel: Panel, match: Match, board: int | None) -> None:
    """Add Undo, Draw and Resign, or what stands in for them. A stand-in is about as wide as its button."""
    key = match.id, match.revision
    undo = button(_("Undo"), actions.MAKE_OFFER(*key, OfferKind.TAKEBACK), disabled=not match.can_undo)
    # The AI agrees at once, so against it the button asks first.
    draw_id = actions.ASK_THE_AI_FOR_A_DRAW(*key) if match.ai else actions.MAKE_OFFER(*key, OfferKind.DRAW)
    draw = button(_("Draw"), draw_id)
    if match.offer:
        answer = partial(actions.ANSWER_OFFER, match.id, match.offer_number)
        agree = button(_("Agree"), answer(True), ButtonStyle.success)
        # Translators: Both players see this label, which declines an offer and also withdraws one's own.
        reject = button(_("No draw") if match.offer.kind is OfferKind.DRAW else _("No undo"), answer(False))
        # Agree replaces the button that asks for the same, so a tap meant for another never ends the game.
        undo, draw = (reject, agree) if match.offer.kind is OfferKind.DRAW else (agree, reject)
    if boards.can_go_back(match.position, board):
        leave = button(_("Back"), actions.PICK_BOARD(*key, 0))
    else:
        give_up = _("End game") if match.kind is Kind.SOLO else _("Abort") if match.can_abort else _("Resign")
        leave = button(give_up, actions.ASK_TO_RESIGN(match.id))
    if match.awaits_claim:
        panel.row(button(_("Claim win"), actions.CLAIM_WIN(match.id), ButtonStyle.success), leave)
    elif match.rated:
        # There is no Undo for the refusal to replace, so it comes last, where it moves nothing.
        panel.row(draw, leave, undo if match.offer else None)
    else:
        panel.row(undo, None if match.kind is Kind.SOLO else draw, leave)
