"""The end of a game: its result, what it counted for, and the buttons that follow it."""

from typing import Any

from discord import ButtonStyle, ui

from bot.i18n import N_, Speaker
from bot.model.match import Match
from bot.model.match_state import Kind, Reason, Unrated
from bot.model.past_game import PastGame
from bot.model.seat import Holder
from bot.ui import actions, words
from bot.ui.panel import Panel, button, home_button, small
from bot.ui.words import points, signed
from uttt import Ending, Side

WHY_UNRATED = {
    Unrated.TOO_SHORT: N_("Not rated: it ended before both sides had moved twice."),
    Unrated.BARRED: N_("Not rated: one of the players is barred from the leaderboard."),
    Unrated.VOIDED: N_("Not rated: a moderator voided this game."),
    Unrated.STOPPED: N_("Not rated: a moderator stopped this game."),
}


def add_ending(_: Speaker, panel: Panel, match: Match, rated_score: dict[Side, int] | None) -> None:
    panel.text(result(_, match), words.rated_score(_, match, rated_score), _rating_note(_, match))
    leads_on = _add_ladder(_, panel, match)
    if match.ai and match.ai.offers_coach:
        panel.text(_("A coach can warn you before you give something away."))
        panel.row(button(_("Play with the coach"), actions.PLAY_COACHED(), ButtonStyle.success))
    again = _("Play again") if match.kind is Kind.SOLO or match.start_ply else _("Rematch")
    style = ButtonStyle.secondary if leads_on else ButtonStyle.primary
    following = what_next(_, match) or button(again, actions.REMATCH(match.id), style)
    study = study_buttons(_, PastGame.of(match)) if match.position.ply > 1 else ()
    panel.row(following, *study, home_button(_))
    if match.ai:
        panel.row(
            button(_("Opponent"), actions.CHOOSE_AI()), button(_("My progress"), actions.OPEN_PROGRESS())
        )


def what_next(_: Speaker, match: Match) -> ui.Button[Any] | None:
    """Return what a tournament's game has instead of a rematch."""
    if match.tournament_id is None:
        return None
    return button(_("What next?"), actions.FIND_BOARD(match.tournament_id), ButtonStyle.primary)


def _add_ladder(_: Speaker, panel: Panel, match: Match) -> bool:
    """Offer the next level after a win, or something easier after repeated losses, if there is any."""
    if not (match.ai and match.ai.suggested and match.winner):
        return False
    name = words.level(_, match.ai.suggested)
    play = actions.PLAY_LEVEL(match.ai.suggested, match.rules)
    if match.seats[match.winner].user_id:
        panel.row(button(_("Next level: {level}", level=name), play, ButtonStyle.success))
    else:
        easier = button(_("Try {level}", level=name), play, ButtonStyle.primary)
        panel.row(
            None if match.ai.suggested == match.ai.level else easier,
            button(_("Learn"), actions.OPEN_LESSON(0)),
        )
    return True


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
    if match.reason is Reason.REMOVED:
        return _("**{winner} ({side}) wins by forfeit.** {loser} was removed from the tournament.", **values)
    if match.reason is Reason.NO_SHOW and not (match.fixture and match.fixture.pauses_absent):
        return _("**{winner} ({side}) wins by forfeit.** {loser} did not come.", **values)
    if match.reason is Reason.NO_SHOW:
        return _("**{winner} ({side}) wins by forfeit.** {loser} did not come, and is paused.", **values)
    if outcome is None:
        return _("🏆 **{winner} ({side}) wins.** {loser} ran out of time.", **values)
    if outcome.ending is Ending.LINE:
        return _("🏆 **{winner} ({side}) wins** with three boards in a row.", **values)
    if outcome.ending is Ending.MOST:
        return _("🏆 **{winner} ({side}) wins** with more boards, now that no move is left.", **values)
    return _("🏆 **{winner} ({side}) wins** by holding enough boards.", **values)


def _no_winner(_: Speaker, match: Match) -> str:
    outcome = match.position.outcome
    if match.reason is Reason.TIMEOUT:
        slow = words.player(_, match, match.position.turn)
        return _(
            "🤝 **A draw:** {player} ran out of time, but the other side could no longer win.", player=slow
        )
    if match.reason is Reason.CALLED_OFF and match.position.ply < 2 and not match.tournament_id:
        return _("**The game was aborted** before both sides had moved. There is no result.")
    if match.reason is Reason.CALLED_OFF:
        return _("**The game was stopped,** with no result.")
    if match.reason is Reason.NO_SHOW and not (match.fixture and match.fixture.pauses_absent):
        return _("**Neither player came,** so both forfeit.")
    if match.reason is Reason.NO_SHOW:
        return _("**Neither player came,** so both forfeit and are paused.")
    if match.reason is Reason.AGREED:
        return _("🤝 **A draw,** by agreement.")
    if outcome is None:
        return _("🤝 **A draw:** neither side can still win.")
    if outcome.ending is Ending.BOTH:
        return _("🤝 **A draw:** a tied board met the goal for both sides at once.")
    return _("🤝 **A draw:** no move is left.")


def _rating_note(_: Speaker, match: Match) -> str | None:
    if match.is_forfeit and match.rated:
        return small(_("Not rated: it was a forfeit."))
    if match.unrated:
        return small(_(WHY_UNRATED[match.unrated]))
    if match.ai:
        return _ai_note(_, match)
    if match.seats[Side.X].rating_change is not None:
        return "\n".join(
            filter(None, (*(_new_rating(_, match, side) for side in Side), _about_ratings(_, match)))
        )
    if match.kind is not Kind.PEOPLE or match.rated or not match.has_result:
        return None
    if match.server_id is None:
        return small(_("Not rated: only games in a server that has added the bot are."))
    if match.rules != "standard":
        return small(_("Not rated: only games under standard rules are."))
    return small(_("Not rated: this was a casual game."))


def _ai_note(_: Speaker, match: Match) -> str | None:
    """A rating against the AI is private, so it shows only in a DM with the bot."""
    assert match.ai
    is_private = match.message.guild_id is None and match.message.reachable
    (seat,) = (each for each in match.seats.values() if each.holder is not Holder.AI)
    lines = []
    if seat.rating is not None and seat.rating_change is not None:
        lines.append(
            words.ai_rating(_, seat.rating, seat.rating_change) if is_private and seat.user_id else None
        )
    elif match.ai.assisted and match.has_result and match.ai.at_stake:
        lines.append(
            small(_("Not for your rating or a hall of fame: there was help, or the AI was short of time."))
        )
    if match.reason is Reason.AGREED:
        lines.append(small(_("Not counted in `/stats`, since the AI accepts every draw.")))
    return "\n".join(filter(None, lines)) or None


# Translators: {place} is a rank on the leaderboard, as a number.
def _new_rating(_: Speaker, match: Match, side: Side) -> str:
    seat = match.seats[side]
    return _(
        "{player} **{change}** → {rating} · place {place}",
        player=words.player(_, match, side),
        change=signed(seat.rating_change or 0),
        rating=points(seat.rating or 0),
        place=seat.place,
    )


def _about_ratings(_: Speaker, match: Match) -> str | None:
    unchanged = match.seats[Side.X].rating_change == 0
    return small(
        _("No change: the ratings expected this result") if unchanged else None,
        _("See `/leaderboard`"),
    )


# Translators: Five buttons share this row, so the shorter the better. Review shows the mistakes, Replay is an
# animation, and Export gives the game as text.
def study_buttons(_: Speaker, past: PastGame) -> tuple[ui.Button[Any], ...]:
    """Review, replay and export. They carry the whole game, so they work for anyone, for good."""
    return (
        button(_("Review"), actions.OPEN_REVIEW(past)),
        button(_("Replay"), actions.REPLAY(past)),
        button(_("Export"), actions.EXPORT(past.game, past.result or "")),
    )
