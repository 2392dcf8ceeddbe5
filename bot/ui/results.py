"""The end of a game: its result, what it counted for, and the buttons that follow it."""

from typing import Any

from discord import ButtonStyle, ui

from bot.i18n import Speaker
from bot.model.match import Kind, Match, Reason
from bot.ui import actions, words
from bot.ui.panel import Panel, button, small
from uttt import Ending, Game, Side


def add_ending(_: Speaker, panel: Panel, match: Match) -> None:
    panel.text(result(_, match), _rating_note(_, match))
    again = _("Play again") if match.kind is Kind.SOLO else _("Rematch")
    rematch = None if match.tournament_id else button(again, actions.REMATCH(match.id), ButtonStyle.primary)
    panel.row(rematch, *(study_buttons(_, match.game, match) if match.moves else ()))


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


def study_buttons(_: Speaker, game: Game, match: Match | None) -> tuple[ui.Button[Any], ...]:
    """Review, replay and export. They carry the whole game, so they work for anyone, for good."""
    ending = (match.winner or "draw") if match and match.has_result else ""
    return (
        button(_("Review"), actions.OPEN_REVIEW(game)),
        button(_("Replay"), actions.REPLAY(game)),
        button(_("Export"), actions.EXPORT(game, ending)),
    )
