"""The one message of a game."""

from functools import partial
from typing import Any

from discord import ButtonStyle, ui

from bot.i18n import Speaker
from bot.model.clock import UNTIMED
from bot.model.match import Kind, Match, OfferKind, Reason
from bot.model.seat import Holder
from bot.ui import actions, words
from bot.ui import board as boards
from bot.ui.panel import Panel, button, small
from uttt import Ending, Game, Side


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
        panel.text(result(_, match), _rating_note(_, match))
        _add_aftermath(_, panel, match)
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


def result(_: Speaker, match: Match) -> str:
    if match.winner is None:
        return _no_winner(_, match)
    values = {
        "winner": words.player(_, match, match.winner),
        "loser": words.player(_, match, match.winner.other),
        "side": match.winner,
    }
    outcome = match.position.outcome
    if match.reason is Reason.RESIGNED:
        return _("🏆 **{winner} ({side}) wins.** {loser} resigned.", **values)
    if outcome is None:
        return _("🏆 **{winner} ({side}) wins.** {loser} ran out of time.", **values)
    if outcome.ending is Ending.LINE:
        return _("🏆 **{winner} ({side}) wins** with three boards in a row.", **values)
    if outcome.ending is Ending.MOST:
        return _("🏆 **{winner} ({side}) wins** with more boards, now that no move is left.", **values)
    return _("🏆 **{winner} ({side}) wins** by holding enough boards.", **values)


def _no_winner(_: Speaker, match: Match) -> str:
    outcome = match.position.outcome
    if match.reason is Reason.CALLED_OFF:
        return _("**The game was stopped,** with no result.")
    if match.reason is Reason.AGREED:
        return _("🤝 **A draw,** by agreement.")
    if outcome is None:
        return _("🤝 **A draw:** neither side can still win.")
    if outcome.ending is Ending.BOTH:
        return _("🤝 **A draw:** a tied board met the goal for both sides at once.")
    return _("🤝 **A draw:** no move is left.")


def _rating_note(_: Speaker, match: Match) -> str | None:
    if match.seats[Side.X].rating_change is not None:
        x, o = (f"{match.seats[side].rating_change:+}".replace("-", "−") for side in Side)
        return small(_("Rating: X {x}, O {o}. See `/leaderboard`.", x=x, o=o))
    if match.ai and match.ai.assisted and match.winner and match.seats[match.winner].user_id:
        return small(_("Not for the hall of AI wins: there was help, or the AI was short of time."))
    if match.kind is Kind.AI and match.reason is Reason.AGREED:
        return small(_("Not counted in `/stats`, since the AI accepts every draw."))
    if match.rated and match.reason is not Reason.CALLED_OFF:
        return small(_("Not rated: it ended before both sides had moved twice."))
    return None


def _add_aftermath(_: Speaker, panel: Panel, match: Match) -> None:
    again = _("Play again") if match.kind is Kind.SOLO else _("Rematch")
    rematch = None if match.tournament_id else button(again, actions.REMATCH(match.id), ButtonStyle.primary)
    panel.row(rematch, *(study_buttons(_, match.game, match) if match.moves else ()))


def study_buttons(_: Speaker, game: Game, match: Match | None) -> tuple[ui.Button[Any], ...]:
    """Review, replay and export. They carry the whole game, so they work for anyone, for good."""
    ending = (match.winner or "draw") if match and match.has_result else ""
    return (
        button(_("Review"), actions.OPEN_REVIEW(game)),
        button(_("Replay"), actions.REPLAY(game)),
        button(_("Export"), actions.EXPORT(game, ending)),
    )
