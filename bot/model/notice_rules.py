"""Whom a match pings, and when. Each rule is given the match as changed, and returns its new notice."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from bot.model.clock import HOUR, MINUTE, SECOND, Moment
from bot.model.match_state import Offer, Reason, Refusal
from bot.model.notice import News, Notice, SentNotice
from bot.model.people import TEXT_THEME
from bot.model.seat import Seat
from uttt import Side

if TYPE_CHECKING:
    from bot.model.match import Match

LOOKED_AWAY = MINUTE  # a challenger who has waited this long is no longer watching
AWAY = 2 * MINUTE  # nor is a player who has not acted for this long
ONE_SITTING = HOUR  # a game with no clock that lasts longer is being played slowly
TOO_LATE_TO_PING = 30 * SECOND
IDLE_WARNING, CLOCK_WARNING = 7, 10  # the last warning comes with this part of the time left


def addressees(match: Match) -> list[int]:
    """Return those whom the due notice is for."""
    if match.notice.subject is News.RESULT:
        seats = [seat for seat in match.seats.values() if _has_missed_the_end(match, seat)]
    elif match.notice.subject is News.OFFER:
        seats = [match.seats[match.offer.side.other]] if match.offer else []
    elif match.notice.subject is News.REFUSAL:
        seats = [match.seats[match.refusal.side]] if match.refusal else []
    elif match.notice.subject in (News.ACCEPTED, News.DECLINED, News.EXPIRED) and match.challenge:
        seats = [match.seats[match.challenge.side]]
    elif match.mover_id and not (match.announces_start or match.awaits_claim):
        return [match.mover_id]
    else:
        return sorted(match.people)
    return [seat.user_id for seat in seats if seat.user_id]


def is_outdated(match: Match, sent: SentNotice) -> bool:
    open_offer = match.offer_number if match.offer else None
    return sent.revision != match.revision or sent.offer_number not in (None, open_offer)


def is_replaced(match: Match, sent: SentNotice) -> bool:
    """Whether the due notice is for the same player."""
    return match.notice.due and (not sent.side or match.seats[Side(sent.side)].user_id in addressees(match))


def after_answer(match: Match, answer: News, now: int) -> Notice:
    """A challenger hears of the answer only if it was slow to come."""
    return _telling(match, answer) if now - match.created_at > LOOKED_AWAY else match.notice


def after_expiry(match: Match) -> Notice:
    """Whoever asked a particular person is waiting for an answer. An open challenge lapses quietly."""
    return _telling(match, News.EXPIRED) if match.invitee_id and match.message.id else match.notice


def after_clock_start(match: Match, allowed: int, moment: Moment) -> Notice:
    """The mover is pinged after a while, or at once if they are unlikely to see the board change."""
    if match.is_shared and match.moves and match.seats[match.position.turn].theme == TEXT_THEME:
        return replace(match.notice, first_at=moment.now)
    if not match.is_shared or match.poll or allowed < TOO_LATE_TO_PING:
        return match.notice
    away = began_without_the_challenger(match)
    delay = 0 if away or match.awaits_claim else min(moment.notice_delay, allowed // 2)
    return replace(match.notice, first_at=moment.now + delay)


def began_without_the_challenger(match: Match) -> bool:
    """Whether a live clock runs for the first move of a challenger who had stopped watching."""
    is_their_first = match.position.ply < 2 and match.mover_id == match.challenger_id
    return (
        match.clock.is_live
        and is_their_first
        and (match.clock.started_at or 0) - match.created_at > LOOKED_AWAY
    )


def with_last_warning(match: Match, allowed: int, now: int) -> Notice:
    left = allowed // (CLOCK_WARNING if match.clock.control.per_move else IDLE_WARNING)
    return replace(match.notice, reminder_at=now + allowed - left)


def after_offer(match: Match, offer: Offer, moment: Moment) -> Notice:
    return _after_act(match, offer.side, News.OFFER, moment)


def after_refusal(match: Match, refusal: Refusal, moment: Moment) -> Notice:
    """An offer that is withdrawn is no news."""
    return match.notice if refusal.by is refusal.side else _after_act(match, refusal.by, News.REFUSAL, moment)


def _after_act(match: Match, side: Side, news: News, moment: Moment) -> Notice:
    """The other player is pinged at once if they are away, and otherwise if nothing happens for a while.

    Whoever is to move will probably do so next, and then one notice tells of both.
    """
    if is_mover := side is match.position.turn:  # they know that it is their move
        match = replace(match, notice=replace(match.notice, first_at=None))
    other = match.seats[side.other]
    if other.theme == TEXT_THEME or (not (match.clock.is_live or is_mover) and _is_away(other, moment.now)):
        return _telling(match, news)
    if match.clock.is_live:
        return match.notice
    return replace(match.notice, news=news, news_at=moment.now + moment.notice_delay)


def after_end(match: Match) -> Notice:
    """A cancelled tournament says so itself, once for all its games."""
    is_news = match.is_shared and (match.reason is not Reason.CALLED_OFF or not match.tournament_id)
    return _telling(match, News.RESULT) if is_news else match.notice


def after_sending(match: Match, seen: Match, sent: tuple[SentNotice, ...]) -> Notice:
    """A notice that has become due since `seen` stays due."""
    now, then = (
        (each.revision, each.notice.due, each.notice.reminded, each.notice.subject) for each in (match, seen)
    )
    return replace(match.notice, sent=sent, due=match.notice.due and now != then)


def without_second_ping(match: Match) -> Notice:
    """News for the mover also says that it is their move, and a turn notice tells of offers."""
    notice = match.notice
    if notice.due and addressees(match) == [match.mover_id]:
        if notice.subject:
            return replace(notice, first_at=None)
        is_refused = match.refusal and match.refusal.side is match.position.turn
        if is_refused or (match.offer and match.offer.side is not match.position.turn):
            return replace(notice, news=None, news_at=None)
    return notice


def _telling(match: Match, news: News) -> Notice:
    told = replace(match, notice=replace(match.notice, news=news, news_at=None, due=True))
    return without_second_ping(told) if addressees(told) else match.notice


def _has_missed_the_end(match: Match, seat: Seat) -> bool:
    """In a slow game, everyone but whoever ended it; in a quick one with no clock, whoever is away."""
    assert match.end
    if match.end.reason is Reason.NO_SHOW:  # whoever did not come learns of the forfeit
        return match.winner is None or seat != match.seats[match.winner]
    # People leave a slow game as soon as they have moved, and a screen reader announces no edit.
    is_slow = match.clock.control.per_move or (
        not match.clock.is_live and match.end.at - match.created_at > ONE_SITTING
    )
    if is_slow or seat.theme == TEXT_THEME:
        return seat.seen_at != match.end.at
    return not match.clock.is_live and _is_away(seat, match.end.at)


def _is_away(seat: Seat, now: int) -> bool:
    return seat.seen_at is None or now - seat.seen_at > AWAY
