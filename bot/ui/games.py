"""The one message of a game.

The pad must not move under the finger, whether the chat is anchored at its top or at its bottom. So a
running game keeps the same number of lines and rows throughout, and every line that changes is short
enough for a phone, in each language. That is why those lines say X and O, and only the heading has names.
"""

from functools import partial

from discord import ButtonStyle

from bot.i18n import N_, Speaker
from bot.model.clock import UNTIMED
from bot.model.grid import cell_name
from bot.model.match import Match
from bot.model.match_state import Kind, OfferKind
from bot.model.people import TEXT_THEME
from bot.model.seat import Holder
from bot.service.games.results import is_for_the_hall
from bot.settings import ADAPTIVE
from bot.ui import actions, words
from bot.ui import board as boards
from bot.ui.panel import Panel, button, small
from bot.ui.results import add_ending
from uttt import Move, Position, Side

# Both are emoji, so that a long name wraps in the same place on either side's turn.
_TO_MOVE, _WAITING = "▶️", "▫️"
# Translators: One line of small print on a phone. At most 40 characters.
_REFUSALS = {  # by the offer, and whether the side that made it took it back
    (OfferKind.DRAW, False): N_("**{side} declined the draw.**"),
    (OfferKind.DRAW, True): N_("{side} withdrew the offer of a draw."),
    (OfferKind.TAKEBACK, False): N_("**{side} declined the undo.**"),
    (OfferKind.TAKEBACK, True): N_("{side} no longer asks to undo."),
}


def game_panel(_: Speaker, match: Match, picked: int | None, now: int) -> Panel:
    position, running = match.position, match.is_running
    leader = position.turn if running else match.winner
    panel = Panel(colour=words.SIDE_COLOURS[leader] if leader else words.GREY)
    players = _heading_with_turn(_, match) if running else heading(_, match)
    panel.text(players, terms(_, match), *words.rules_notes(_, match.rules), _gambit_note(_, match))
    seats = match.seats[position.turn], match.seats[position.turn.other]
    themes = [seat.theme for seat in seats if seat.holder is not Holder.AI]
    # One player's sentences would push the other's picture and pad apart, so then they come last.
    above = [theme for theme in themes if theme != TEXT_THEME] or themes
    board = boards.board_in_play(position, picked) if running else None
    ended = not running and position.outcome is None
    add_position = partial(
        boards.add_position, _, panel, position, picked=board, ended=ended, previous=_answered_move(match)
    )
    add_position(above)
    if running:
        _add_play(_, panel, match, board, now)
    else:
        add_ending(_, panel, match)
    if above != themes:
        add_position([TEXT_THEME])
    return panel


def heading(_: Speaker, match: Match) -> str:
    return "\n".join(words.seat(_, match, side) for side in Side)


def _heading_with_turn(_: Speaker, match: Match) -> str:
    turn = match.position.turn
    return "\n".join(
        f"{_TO_MOVE if side is turn else _WAITING} {words.seat(_, match, side)}" for side in Side
    )


def terms(_: Speaker, match: Match) -> str | None:
    return small(
        _("Practice from move {number}", number=match.start_ply + 1) if match.start_ply else None,
        _("Tournament") if match.tournament_id else None,
        _stake(_, match),
        None if match.clock.control.name == UNTIMED else words.clock(_, match.clock.control.name),
        series(_, match),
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


# Translators: The score over a run of rematches.
def series(_: Speaker, match: Match) -> str | None:
    if not any(seat.series for seat in match.seats.values()):
        return None
    x, o = (match.seats[side].series + match.half_points(side) for side in Side)
    return _("Series: X {x}, O {o}", x=words.score(x), o=words.score(o))


def _gambit_note(_: Speaker, match: Match) -> str | None:
    if not match.ai or match.ai.level != "orlin":
        return None
    if match.seats[Side.X].holder is not Holder.AI:
        return small(_("This level plays the Orlin Gambit only as X. As O it plays like Expert."))
    return small(_("This level plays the Orlin Gambit: it gives up the centre board for the other centres."))


def _answered_move(match: Match) -> Move | None:
    """Return the person's move that the AI has just answered, since both may arrive in one update."""
    position = match.position
    ai_moved_last = match.seats[position.turn.other].holder is Holder.AI
    return match.game.moves[-2] if ai_moved_last and position.ply >= match.start_ply + 2 else None


def _add_play(_: Speaker, panel: Panel, match: Match, board: int | None, now: int) -> None:
    sending = _sending(_, match.position) if match.explains_sending else ()
    panel.text(_status(_, match, board), *map(small, sending), small(_clock(_, match, now)))
    key = match.id, match.revision
    pick, play = partial(actions.PICK_BOARD, *key), partial(actions.PLAY_MOVE, *key)
    boards.add_pad(panel, match.position, board, pick, play, enabled=not match.ai_to_move)
    panel.separator().text(small(_note(_, match)))
    _add_controls(_, panel, match, board)


# Translators: One line on a phone, above the buttons. At most 32 characters.
def _status(_: Speaker, match: Match, board: int | None) -> str:
    side = match.position.turn
    if match.ai_to_move:
        return _("**The AI ({side}) is thinking…**", side=side)
    return boards.to_play(_, side, board)


# Translators: One line of small print on a phone. At most 40 characters.
def _sending(_: Speaker, position: Position) -> tuple[str, str]:
    """Newcomers take the jumps between boards for chance, so each one is explained."""
    last, side = position.last_move, position.turn
    if last is None:
        return _("The first move can go anywhere."), _("Its cell picks the next board.")
    played = _("{side} played a {cell_name}.", side=side.other, cell_name=cell_name(last.cell))
    if position.forced_board == last.cell:
        return played, _("That sends {side} to the matching board.", side=side)
    return played, _("That board is closed: a free move.")


# Translators: One line of small print on a phone. At most 40 characters.
def _clock(_: Speaker, match: Match, now: int) -> str | None:
    clock = match.clock
    if clock.is_live:
        # A clock that is yet to start does so when this message arrives.
        started = match.deadline if clock.started_at else None
        deadline = words.relative(started or now + match.live_time)
        x, o = (words.minutes_and_seconds(clock.banks[side]) for side in Side)
        return f"X {x} · O {o} · ⏱️ {deadline}"
    if clock.control.per_move and match.deadline:
        return _("⏱️ Time runs out {when}.", when=words.relative(match.deadline))
    return None


# Translators: One line of small print on a phone. At most 40 characters.
def _note(_: Speaker, match: Match) -> str:
    """Return the most pressing thing to say. None has an emoji, which could make the line taller."""
    if match.awaits_claim:
        return _("**X has not come. O may claim the win.**")
    if offer := match.offer:
        if offer.kind is OfferKind.DRAW:
            return _("**{side} offers a draw.**", side=offer.side)
        if offer.side is match.position.turn:
            return _("**{side} asks to undo the last two moves.**", side=offer.side)
        return _("**{side} asks to undo the last move.**", side=offer.side)
    if refusal := match.refusal:
        return _(_REFUSALS[refusal.kind, refusal.by is refusal.side], side=refusal.by)
    if match.notice.reminded and match.deadline and not match.clock.control.per_move:
        return _("**Time runs out {when}.**", when=words.relative(match.deadline))
    if match.ai and match.ai.assisted and is_for_the_hall(match):
        if match.ai.rushed:
            return _("No hall of fame: the AI was busy.")
        return _("No hall of fame after help or Undo.")
    if match.awaits_arrival and match.clock.is_live:
        return _("Your first move is off the clock.")
    number = match.position.ply + 1
    if match.kind is Kind.PEOPLE and match.clock.control.name == UNTIMED and match.deadline:
        # Even a game with no clock is lost by someone who stays away.
        return _("Move {number}, due {when}", number=number, when=words.relative(match.deadline))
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
    if not match.bars_the_engine:
        panel.row(button(_("Hint"), actions.HINT_FROM_BOARD(match.id), disabled=match.ai_to_move))
