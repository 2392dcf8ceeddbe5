"""What a ping says. It is plain content, so that a phone shows it."""

from discord import ButtonStyle

from bot.i18n import N_, Speaker, speaker
from bot.model.match import Match
from bot.model.match_state import OfferKind
from bot.model.notice import News
from bot.model.past_game import PastGame
from bot.model.people import TEXT_THEME, mention
from bot.ui import actions, results, words
from bot.ui.panel import Panel, button, home_button, link_button, small
from rendering import describe_fully
from uttt import Side

_UNPLAYED = {
    News.DECLINED: N_("{player}, {opponent} has declined your challenge: {link}"),
    News.EXPIRED: N_("{player}, your challenge to {opponent} has expired: {link}"),
}


def notice_panel(match: Match, user_ids: list[int], *, by_dm: bool) -> Panel:
    _ = speaker(match.message.language)
    values = {"player": ", ".join(map(mention, user_ids)), "link": match.message.link}
    panel = Panel(plain=True, addressees=user_ids)
    if match.notice.subject in _UNPLAYED and match.challenge:
        opponent = words.player(_, match, match.challenge.side.other)
        return panel.text(_(_UNPLAYED[match.notice.subject], opponent=opponent, **values)).row(home_button(_))
    if match.notice.subject is News.RESULT:
        if len(user_ids) > 1:
            panel.text(_.sense("to both players", "{player}, your game is over: {link}", **values))
        else:
            panel.text(_("{player}, your game is over: {link}", **values))
        return _add_result(_, panel, match, by_dm=by_dm)
    offer = (
        _offer(_, match) if match.offer and match.seats[match.offer.side.other].user_id in user_ids else None
    )
    panel.text(_headline(_, match, values, to_both=len(user_ids) > 1), offer)
    if match.seats[match.position.turn].theme == TEXT_THEME and user_ids == [match.mover_id] and match.moves:
        return panel.text(describe_fully(match.position, gettext=_.gettext))
    hint = _("If the board or its channel is gone, use `/board`. `/preferences` sets these pings.")
    return panel if match.announces_start else panel.text(small(_time_left(_, match, user_ids)), small(hint))


def _time_left(_: Speaker, match: Match, user_ids: list[int]) -> str | None:
    """Even a game with no clock has a deadline."""
    if match.deadline and user_ids == [match.mover_id] and not match.notice.reminded:
        return _("Time runs out {when}", when=words.relative(match.deadline))
    return None


def _headline(_: Speaker, match: Match, values: dict[str, str], *, to_both: bool) -> str:
    if match.notice.subject is News.ACCEPTED and match.challenge:
        opponent = words.player(_, match, match.challenge.side.other)
        if match.mover_id == match.challenger_id:
            return _(
                "{player}, {opponent} has accepted, and you move first: {link}", opponent=opponent, **values
            )
        return _("{player}, {opponent} has accepted, and moves first: {link}", opponent=opponent, **values)
    if match.notice.subject is News.OFFER and match.addressees != [match.mover_id]:
        return _("{player}, an offer waits for your answer: {link}", **values)
    if match.awaits_claim:
        x, o = (words.player(_, match, side) for side in Side)
        return _("{x} has not come. {o}, tap **Claim win**, or you both forfeit: {link}", x=x, o=o, **values)
    if match.notice.reminded and match.deadline:
        when = words.relative(match.deadline)
        return _("{player}, your game ends {when} unless you move: {link}", when=when, **values)
    if match.announces_start and match.tournament_id and to_both:
        return _.sense("to both players", "{player}, your tournament game has begun: {link}", **values)
    if match.announces_start and match.tournament_id:
        return _("{player}, your tournament game has begun: {link}", **values)
    if match.announces_start and to_both:
        return _.sense("to both players", "{player}, your game has begun: {link}", **values)
    if match.announces_start or match.ai_to_move:
        return _("{player}, your game has begun: {link}", **values)
    return _("{player}, it is your move: {link}", **values)


def _offer(_: Speaker, match: Match) -> str:
    assert match.offer
    player = words.player(_, match, match.offer.side)
    if match.offer.kind is OfferKind.DRAW:
        return _("{player} offers a draw.", player=player)
    if match.offer.side is match.position.turn:
        return _("{player} asks to undo the last two moves, theirs and yours.", player=player)
    return _("{player} asks to undo their last move.", player=player)


def game_over_panel(_: Speaker, match: Match) -> Panel:
    return _add_result(
        _, Panel().text(_("Your last game here is over: {link}", link=match.message.link)), match
    )


def _add_result(_: Speaker, panel: Panel, match: Match, *, by_dm: bool = False) -> Panel:
    """Add how a game ended, away from its own message. A rematch begins where the game was played."""
    rematch = button(_("Rematch"), actions.REMATCH_FROM_NOTICE(match.id), ButtonStyle.primary)
    if by_dm:
        rematch = link_button(_("Open the game"), match.message.link)
    review = results.study_buttons(_, PastGame.of(match))[0] if match.position.ply > 1 else None
    return panel.text(results.result(_, match)).row(results.what_next(_, match) or rematch, review)
