"""The one message of a game."""

from functools import partial

from discord import ButtonStyle

from bot.i18n import Speaker
from bot.model.clock import UNTIMED
from bot.model.match import Kind, Match, OfferKind
from bot.model.seat import Holder
from bot.ui import actions, words
from bot.ui import board as boards
from bot.ui.panel import Panel, button, small
from bot.ui.results import add_ending
from uttt import Side


def game_panel(_: Speaker, match: Match, picked: int | None, now: int) -> Panel:
    position, running = match.position, match.is_running
    leader = position.turn if running else match.winner
    panel = Panel(
        colour=words.SIDE_COLOURS[leader] if leader else words.GREY,
        # Both must hear that a game has begun without them, as a tournament's does.
        addressees=[match.mover_id] if match.mover_id and match.moves else sorted(match.people),
    )
    panel.text(heading(_, match), terms(_, match), *words.rules_notes(_, match.rules), _gambit_note(_, match))
    seats = match.seats[position.turn], match.seats[position.turn.other]
    themes = [seat.theme for seat in seats if seat.holder is not Holder.AI]
    if not running:
        boards.add_position(_, panel, position, themes, ended=position.outcome is None)
        add_ending(_, panel, match)
        return panel
    board = boards.board_in_play(position, picked)
    boards.add_position(_, panel, position, themes, picked=board)
    panel.text(*status(_, match, board), _time_left(_, match, now), _offer_note(_, match))
    key = match.id, match.revision
    pick, play = partial(actions.PICK_BOARD, *key), partial(actions.PLAY_MOVE, *key)
    boards.add_pad(panel, position, board, pick, play, enabled=not match.ai_to_move)
    _add_controls(_, panel, match, board)
    return panel


def heading(_: Speaker, match: Match) -> str:
    return "\n".join(words.seat(_, match, side) for side in Side)


def terms(_: Speaker, match: Match) -> str | None:
    return small(
        _("Practice from move {number}", number=match.start_ply + 1) if match.start_ply else None,
        _("Tournament") if match.tournament_id else None,
        None if match.kind is not Kind.PEOPLE else _("Rated") if match.rated else _("Casual"),
        None if match.clock.control.name == UNTIMED else words.clock(_, match.clock.control.name),
        series(_, match),
    )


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


def status(_: Speaker, match: Match, board: int | None) -> tuple[str, str | None]:
    position = match.position
    why = boards.why_there(_, position, words.player(_, match, position.turn.other))
    if match.ai_to_move:
        return _("**The AI ({side}) is thinking…**", side=position.turn), small(why if position.ply else None)
    return boards.instruction(_, position, board, words.player(_, match, position.turn)), small(why)


def _time_left(_: Speaker, match: Match, now: int) -> str | None:
    turn, clock = match.position.turn, match.clock
    if clock.is_live:
        # A clock that is yet to start does so when this message arrives.
        deadline = match.deadline if clock.started_at and match.deadline else now + clock.banks[turn]
        return _(
            "⏱️ Time runs out {when}. {other} has {time} left.",
            when=words.relative(deadline),
            other=turn.other,
            time=words.minutes_and_seconds(clock.banks[turn.other]),
        )
    if match.deadline and (clock.control.per_move or match.notice.reminded):
        return _("⏱️ Time runs out {when}.", when=words.relative(match.deadline))
    return None


def _offer_note(_: Speaker, match: Match) -> str | None:
    if match.offer is None:
        return None
    player = words.player(_, match, match.offer.side)
    if match.offer.kind is OfferKind.DRAW:
        return _("🤝 {player} offers a draw.", player=player)
    return _("↩️ {player} asks to take back their last move.", player=player)


def _add_controls(_: Speaker, panel: Panel, match: Match, board: int | None) -> None:
    key = match.id, match.revision
    back = (
        button(_("Back"), actions.PICK_BOARD(*key, 0)) if boards.can_go_back(match.position, board) else None
    )
    give_up = _("End game") if match.kind is Kind.SOLO else _("Resign")
    resign = button(give_up, actions.ASK_TO_RESIGN(match.id))
    if match.offer:
        accept = _("Accept draw") if match.offer.kind is OfferKind.DRAW else _("Allow takeback")
        panel.row(
            back,
            button(accept, actions.ANSWER_OFFER(match.id, match.offer_number, True), ButtonStyle.success),
            button(_("Decline"), actions.ANSWER_OFFER(match.id, match.offer_number, False)),
            resign,
        )
        return
    undo = button(_("Undo"), actions.MAKE_OFFER(*key, OfferKind.TAKEBACK))
    draw = button(_("Draw"), actions.MAKE_OFFER(*key, OfferKind.DRAW))
    panel.row(back, undo if match.can_undo else None, None if match.kind is Kind.SOLO else draw, resign)
