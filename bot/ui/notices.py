"""What a ping says. It is plain content, so that a phone shows it."""

from discord import ButtonStyle

from bot.i18n import N_, Speaker, speaker
from bot.model.match import Match
from bot.model.notice import News
from bot.model.past_game import PastGame
from bot.model.people import ERASED, TEXT_THEME, mention
from bot.ui import actions, prompts, results, turns, words
from bot.ui.panel import Panel, button, home_button, link_button
from uttt import Side

_UNPLAYED = {
    News.DECLINED: N_("{player}, {opponent} has declined your challenge: {link}"),
    News.EXPIRED: N_("{player}, your challenge to {opponent} has expired: {link}"),
}


def _is_for_the_mover(match: Match, user_ids: list[int]) -> bool:
    is_turn = match.is_running and not (match.announces_start or match.awaits_claim)
    return is_turn and user_ids == [match.mover_id]


def has_pad(match: Match, user_ids: list[int], channel_id: int | None) -> bool:
    """Below a live board, a second pad would push the clock off the screen. A screen reader sees no clock."""
    is_read_aloud = match.seats[match.position.turn].theme == TEXT_THEME
    hides_clock = match.clock.is_live and channel_id == match.message.channel_id and not is_read_aloud
    return _is_for_the_mover(match, user_ids) and not hides_clock


def notice_panel(match: Match, user_ids: list[int], channel_id: int | None) -> Panel:
    """`channel_id` is where it is sent, or None for a DM."""
    _, subject = speaker(match.message.language), match.notice.subject
    if has_pad(match, user_ids, channel_id) or subject is News.OFFER:
        return turns.turn_notice(_, match, user_ids[0], channel_id)
    pinged, link = ", ".join(map(mention, user_ids)), match.message.link
    panel = Panel(plain=True, addressees=user_ids)
    if subject in _UNPLAYED and match.challenge:
        opponent = words.player(_, match, match.challenge.side.other)
        return panel.text(_(_UNPLAYED[subject], opponent=opponent, player=pinged, link=link)).row(
            home_button(_)
        )
    if subject is News.RESULT:
        return _add_result(_, panel.text(_game_over(_, match, user_ids, pinged)), match, by_dm=not channel_id)
    if _is_for_the_mover(match, user_ids):
        return panel.text(turns.headline(_, match, user_ids[0])).row(turns.open_button(_, match, channel_id))
    if match.announces_start and not match.awaits_claim:
        return panel.text(_game_begun(_, match, pinged, to_both=len(user_ids) > 1))
    return panel.text(_news(_, match, user_ids[0])).row(turns.open_button(_, match, channel_id))


def _game_over(_: Speaker, match: Match, user_ids: list[int], pinged: str) -> str:
    values = {"player": pinged, "link": match.message.link}
    if len(user_ids) > 1:
        return _.sense("to both players", "{player}, your game is over: {link}", **values)
    opponent = prompts.opponent(_, match, user_ids[0])
    return _("{player}, your game against {opponent} is over: {link}", opponent=opponent, **values)


def _game_begun(_: Speaker, match: Match, pinged: str, *, to_both: bool) -> str:
    values = {"player": pinged, "link": match.message.link}
    if match.tournament_id and to_both:
        return _.sense("to both players", "{player}, your tournament game has begun: {link}", **values)
    if match.tournament_id:
        return _("{player}, your tournament game has begun: {link}", **values)
    if to_both:
        return _.sense("to both players", "{player}, your game has begun: {link}", **values)
    return _("{player}, your game has begun: {link}", **values)


def _news(_: Speaker, match: Match, user_id: int) -> str:
    """Say what has happened to someone who is not to move."""
    if match.awaits_claim:
        x, o = (words.person(_, match.seats[side].user_id or ERASED) for side in Side)
        return _(
            "{x} has not come. {o}, tap **Claim win**, or you both forfeit: {link}",
            x=x,
            o=o,
            link=match.message.link,
        )
    if match.notice.subject is News.ACCEPTED:
        news = _(
            "{opponent} has accepted, and moves first.", opponent=words.player(_, match, match.position.turn)
        )
        return f"{mention(user_id)} {news}"
    refusal = turns.refusal_to(_, match, user_id)
    return (
        f"{mention(user_id)} {refusal}" if refusal else _game_begun(_, match, mention(user_id), to_both=False)
    )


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
