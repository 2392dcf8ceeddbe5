"""A challenge, before it becomes a game."""

from discord import ButtonStyle

from bot.i18n import Speaker
from bot.model import elo
from bot.model.clock import UNTIMED
from bot.model.match import Match
from bot.model.match_state import Reason, Status
from bot.model.people import mention
from bot.model.seat import Holder
from bot.ui import actions, games, words
from bot.ui.panel import AppLink, Panel, button, home_button, small
from bot.ui.results import WHY_UNRATED
from bot.ui.words import points, signed
from uttt import Side


def challenge_panel(_: Speaker, match: Match, rated_score: dict[Side, int] | None) -> Panel:
    assert match.challenge
    side, by_lot, quiet = match.challenge
    challenger = words.player(_, match, side)
    opponent = None if match.seats[side.other].holder is Holder.NOBODY else words.player(_, match, side.other)
    if match.status is Status.UNPLAYED:
        over = Panel(colour=words.GREY).text(_came_to_nothing(_, match, challenger, opponent))
        return over.row(home_button(_))

    pinged = [match.invitee_id] if match.invitee_id and match.message.was_never_shown and not quiet else []
    opponent = mention(pinged[0]) if pinged else opponent
    series, when = games.series(_, match), words.relative(match.deadline or 0)
    if opponent is None:
        title = _("**{challenger} wants to play Ultimate Tic-Tac-Toe.** Who joins?", challenger=challenger)
    elif series:
        title = _("**{challenger} asks {opponent} for a rematch.**", challenger=challenger, opponent=opponent)
    else:
        title = _(
            "**{challenger} challenges {opponent} to Ultimate Tic-Tac-Toe!**",
            challenger=challenger,
            opponent=opponent,
        )
    panel = Panel(plain=True, addressees=pinged)
    panel.text(
        title,
        words.rated_score(_, match, rated_score),
        *_stakes(_, match),
        small(
            _("X and O are chosen at random")
            if by_lot
            else _("{player} plays {side}", player=challenger, side=side),
            None if match.clock.control.name == UNTIMED else words.clock(_, match.clock.control.name),
            series,
        ),
        *words.rules_notes(_, match.rules),
        small(
            _("Expires {when}.", when=when)
            if series or match.server_id is None
            else _("Expires {when}. New to the game? Try `/learn`.", when=when)
        ),
    )
    panel.row(
        button(
            _("Accept") if opponent else _.sense("an open challenge", "Join"),
            actions.ACCEPT_CHALLENGE(match.id),
            ButtonStyle.success,
        ),
        button(_("Decline"), actions.DECLINE_CHALLENGE(match.id)) if opponent else None,
        button(_("Withdraw"), actions.WITHDRAW_CHALLENGE(match.id)),
    )
    if match.server_id is None and not series:  # the friend may not have the app, and so no commands
        panel.row(button(_("Learn"), actions.OPEN_LESSON(0)), AppLink(_))
    return panel


def challenge_summary(_: Speaker, match: Match) -> str:
    """Name an open challenge in a list: whose it is, and its terms."""
    assert match.challenge
    side, challenger = match.challenge.side, words.player(_, match, match.challenge.side)
    terms = small(
        _("Not rated") if match.unrated else _("Rated") if match.rated else _("Casual"),
        words.clock(_, match.clock.control.name),
        None if match.challenge.by_lot else _("{player} plays {side}", player=challenger, side=side),
    )
    return "\n".join(filter(None, (challenger, terms, *words.rules_notes(_, match.rules))))


def _stakes(_: Speaker, match: Match) -> list[str | None]:
    if not match.rated:
        return [_("This game is **casual**: it is not rated.")]
    if match.unrated:
        return [_(WHY_UNRATED[match.unrated])]
    assert match.challenge
    rated = _("This game is **rated**: it counts for this server's leaderboard.")
    lines = []
    for side in (match.challenge.side, match.challenge.side.other):
        own, other = match.seats[side].rating, match.seats[side.other].rating or elo.START
        if own is not None:
            win, draw, loss = (signed(elo.gain(own, other, half_points)) for half_points in (2, 1, 0))
            player = f"{words.player(_, match, side)} ({points(own)})"
            lines.append(words.labelled(_, player, f"**{win}** / {draw} / {loss}"))
    legend = (
        _("Rating change for a win / draw / loss")
        if match.invitee_id
        else _("Rating change for a win / draw / loss against a newcomer. A stronger opponent brings more.")
    )
    return [rated, *lines, small(legend if lines else None)]


def _came_to_nothing(_: Speaker, match: Match, challenger: str, opponent: str | None) -> str:
    if match.reason is Reason.DECLINED:
        return _(
            "{opponent} declined the challenge from {challenger}.", opponent=opponent, challenger=challenger
        )
    if match.reason is Reason.WITHDRAWN:
        return _("The challenge from {challenger} was withdrawn.", challenger=challenger)
    return _("The challenge from {challenger} has expired.", challenger=challenger)
