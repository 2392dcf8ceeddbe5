"""A match: one game between players, from its challenge to its result."""

from dataclasses import dataclass, replace
from typing import Self

from bot.model import game_cache, notice_rules
from bot.model.clock import DAY, HOUR, MINUTE, Clock, Moment, has_passed
from bot.model.leaderboard import Ranked
from bot.model.match_facts import MatchFacts
from bot.model.match_state import End, Kind, Reason, Status, Unrated
from bot.model.notice import News, Notice, SentNotice
from bot.model.offer import Offer, OfferKind, Refusal
from bot.model.retries import FIRST_RETRY
from bot.model.seat import Holder
from uttt import Game, Move, Side
from uttt.foresight import can_win, is_dead

AI_CLAIM = MINUTE
KEEP_UNPLAYED = DAY  # long enough to notice repeated challenges
LONGEST_WITHOUT_BOARD = HOUR  # after which nobody is still waiting for a live tournament's round
FIRST_MOVE = DAY  # whatever a slow clock says, since a challenge may be accepted while its sender sleeps

_LAST_MADE = {OfferKind.DRAW: "draw_offered_in", OfferKind.TAKEBACK: "undo_asked_in"}


@dataclass(kw_only=True)
class Match(MatchFacts):
    """Its methods are the only way to change it. The service checks first that a change is allowed."""

    @property
    def addressees(self) -> list[int]:
        """Those whom the due notice is for."""
        return notice_rules.addressees(self)

    def has_made(self, offer: Offer) -> bool:
        """Whether that side has made such an offer since the last move."""
        return bool(getattr(self.seats[offer.side], _LAST_MADE[offer.kind]) == self.revision)

    def has_move_to_take_back(self, side: Side) -> bool:
        return self._ply_after_takeback(side) >= self.start_ply

    def note_visit(self, user_id: int, now: int) -> None:
        for side in Side:
            if self.seats[side].user_id == user_id:
                self._change_seat(side, seen_at=now)

    def accept(self, user_id: int, now: int) -> None:
        assert self.challenge
        self._change_seat(self.challenge.side, seen_at=self.created_at)
        self._change_seat(self.challenge.side.other, holder=Holder.PERSON, user_id=user_id, seen_at=now)

    def close_challenge(self, reason: Reason, now: int) -> None:
        self._new_revision(now)
        self.status, self.end, self.deadline = Status.UNPLAYED, End(reason, None, now), now + KEEP_UNPLAYED
        self.message.post_at = None
        if reason is Reason.DECLINED:
            self.notice = notice_rules.after_answer(self, News.DECLINED, now)
        elif reason is Reason.EXPIRED:
            self.notice = notice_rules.after_expiry(self)

    def start(self, moment: Moment, *, explains_sending: bool) -> None:
        self.explains_sending = explains_sending
        self.status, self.clock = Status.RUNNING, Clock.named(self.clock.control.name)
        self._next_turn(moment)
        if self.challenge and not self.clock.is_live:
            self.notice = notice_rules.after_answer(self, News.ACCEPTED, moment.now)

    def play(self, move: Move, moment: Moment) -> None:
        """Play the move, which may finish the game, or raise `IllegalMoveError`."""
        mover, game = self.position.turn, self.game.play(move)
        if not self.awaits_arrival:
            self.clock = self.clock.stopped(mover, moment.now, moved=True)
        self.roll_call = False
        # Moving declines the other side's offer; one's own offer of a draw stands.
        dropped = None if self.offer == Offer(OfferKind.DRAW, mover) else self.offer
        self.offer = None if dropped else self.offer
        self._set_game(game)
        if outcome := game.position.outcome:
            self.finish(outcome.winner, Reason.PLAYED_OUT, moment.now)
        elif is_dead(game.position):
            self.finish(None, Reason.DEAD, moment.now)
        else:
            self._next_turn(moment)
            self.refusal = Refusal(*dropped, mover) if dropped else None

    def make_offer(self, offer: Offer, moment: Moment) -> None:
        self.offer, self.offer_number, self.refusal = offer, self.offer_number + 1, None
        self._change_seat(offer.side, **{_LAST_MADE[offer.kind]: self.revision})
        self.message.redraw(moment.now)
        self.notice = notice_rules.after_offer(self, offer, moment)

    def refuse_offer(self, by: Side, now: int) -> None:
        """The side that made it withdraws it, and the other declines it."""
        assert self.offer
        self.refusal, self.offer = Refusal(self.offer.kind, self.offer.side, by), None
        self.notice = self.notice.without_news()
        self.message.redraw(now)

    def grant(self, offer: Offer, moment: Moment) -> None:
        """Agree to a draw, or take back the last move of the side that asked."""
        self.mark_assisted()
        if offer.kind is OfferKind.DRAW:
            self.finish(None, Reason.AGREED, moment.now)
            return
        self.clock, self.offer = self.clock.stopped(self.position.turn, moment.now, moved=False), None
        self._set_game(Game.from_moves(self.game.moves[: self._ply_after_takeback(offer.side)], self.rules))
        self._next_turn(moment)

    def resign(self, side: Side, now: int) -> None:
        if self.kind is Kind.SOLO:
            self.finish(None, Reason.CALLED_OFF, now)
        else:
            self.finish(side.other, Reason.RESIGNED, now)

    def time_out(self, moment: Moment) -> None:
        """As in chess, a side that could not win by any moves does not win on time."""
        other = self.position.turn.other
        if self.awaits_arrival:
            self._miss_arrival(moment)
        else:
            self.finish(other if can_win(self.position, other) else None, Reason.TIMEOUT, moment.now)

    def _miss_arrival(self, moment: Moment) -> None:
        """If X never came, O may not have either. So O is asked, and wins only by answering."""
        if self.moves or self.roll_call:
            self.finish(Side.X if self.moves else None, Reason.NO_SHOW, moment.now)
        else:
            self.roll_call = True
            self._next_turn(moment)

    def suggest_level(self, level: str | None) -> None:
        self.ai = self.ai and replace(self.ai, suggested=level)

    def finish(self, winner: Side | None, reason: Reason, now: int) -> None:
        self._new_revision(now)
        self.status, self.end, self.offer = Status.FINISHED, End(reason, winner, now), None
        if self.awaits_table:  # nobody has seen it, so nobody needs to
            self.message.post_at = None
        self.message.wants_thread, self.roll_call = False, False
        self.notice = notice_rules.after_end(self)

    def set_stake(self, side: Side, rating: float) -> None:
        self._change_seat(side, rating=rating)

    def set_rated(self, side: Side, change: float, after: Ranked) -> None:
        self.unrated = None
        self._change_seat(side, rating=after.rating.points, rating_change=round(change), place=after.place)

    def set_unrated(self, why: Unrated | None) -> None:
        self.unrated = why

    def link_rematch(self, rematch: "Match") -> None:
        self.rematch_id = rematch.id

    def continue_series(self, last: "Match") -> None:
        """Carry the score over from the last game, in which the sides were the other way round."""
        if last.kind is not Kind.SOLO and not last.start_ply:
            for side, seat in last.seats.items():
                self._change_seat(side.other, series=seat.series + last.half_points(side))

    def set_language(self, language: str) -> None:
        self.message.language = language

    def set_theme(self, user_id: int, theme: str) -> None:
        for side in Side:
            if self.seats[side].user_id == user_id:
                self._change_seat(side, theme=theme)

    def erase_person(self, user_id: int) -> None:
        for side in Side:
            if self.seats[side].user_id == user_id:
                self._change_seat(side, holder=Holder.ERASED, user_id=None)

    def mark_assisted(self) -> None:
        self.ai = self.ai and replace(self.ai, assisted=True)

    def mark_rushed(self) -> None:
        self.ai = self.ai and replace(self.ai, assisted=True, rushed=True)

    def claim_ai_turn(self, moment: Moment) -> None:
        self.ai = self.ai and replace(self.ai, claimed_by=moment.process, claim_ends_at=moment.now + AI_CLAIM)

    def renew_claims(self, moment: Moment) -> bool:
        return super().renew_claims(moment) | self._renew_ai_claim(moment)

    def _renew_ai_claim(self, moment: Moment) -> bool:
        if lapsed := self.ai is not None and has_passed(self.ai.claim_ends_at, moment.now):
            self.claim_ai_turn(moment)
        return lapsed

    def wake(self, moment: Moment) -> None:
        self._renew_ai_claim(moment)
        if notice := self.notice.triggered(moment.now):
            self.notice = notice_rules.without_second_ping(replace(self, notice=notice))
            self.message.keep_due(moment.now)
            # Discord limits edits of old messages. A live game's is new, and an edit shows if it was deleted.
            if self.clock.is_live or (notice.reminded and not self.clock.control.per_move):
                self.message.redraw(moment.now)

    def mark_notified(self, seen: Self, sent: SentNotice | None) -> None:
        """Record the notice that stands for `seen`."""
        self.notice = notice_rules.after_sending(self, seen, sent)

    def mark_shown(self, seen: Self, moment: Moment) -> None:
        is_late = self.tournament_id and self.message.was_never_shown and seen.message.retries
        super().mark_shown(seen, moment)
        if is_late and self.is_running and not self.clock.is_live:
            self._time_turn(moment)
            self.message.redraw(moment.now)
        waiting = self.is_running and self.clock.is_live and self.clock.started_at is None
        if waiting and self.revision == seen.revision and not self.message.wants_thread:
            self._start_clock(self.live_time, moment)

    def mark_delivered(self, seen: Self) -> None:
        if not self.notice.due:
            super().mark_delivered(seen)

    def mark_posted_unasked(self, seen: Self) -> None:
        if self.is_running and seen.message.id is None and not self.message.wants_thread:
            self.notice = replace(self.notice, due=True)

    def lose_message(self, moment: Moment, last_seen: int | None = None) -> None:
        """A command posts it again, unless waiting for one could cost the game.

        A live clock has run until the board was `last_seen`.
        """
        super().lose_message(moment)
        if self.needs_board:
            self.message.post_again(moment.now)
            self._charge_live_clock(last_seen)
            self._hold_live_clock(moment)

    def lose_channel(self, moment: Moment, *, gone: bool, last_seen: int | None = None) -> None:
        """A game that loses its thread goes back to the channel where it began."""
        if self.is_running and self.message.channel_id != self.home_id:
            self.message.move_to(self.home_id, moment.now)
            self.message.stranded = False
            self._charge_live_clock(last_seen)
            self._time_turn(moment)  # nobody knows for how long a slow game's thread has been closed
        else:
            self.message.mark_unreachable(stranded=gone and self.is_running)

    def note_refusal(self, now: int, *, hidden: bool) -> None:
        """Discord has refused its board, and the bot will try again."""
        self.message.stranded = self.is_running and hidden
        self.message.version += 1  # so that the retry is an edit, even if this was only a check
        if self.tournament_id and self.clock.is_live and self.message.id is None and self.deadline:
            self.deadline = min(self.deadline, now + LONGEST_WITHOUT_BOARD)

    def wait_for_retry(self, now: int) -> None:
        self.deadline = max(now, self.message.retry_at or now) + FIRST_RETRY

    def _charge_live_clock(self, until: int | None) -> None:
        if until and self.clock.is_live and not self.awaits_arrival:
            until = min(until, self.deadline or until)
            self.clock = self.clock.stopped(self.position.turn, until, moved=False)

    def _change_seat(self, side: Side, **changes: object) -> None:
        self.seats = self.seats | {side: replace(self.seats[side], **changes)}  # type: ignore[arg-type]

    def _set_game(self, game: Game) -> None:
        self.moves = game_cache.replace(self.moves, self.rules, game)

    def _ply_after_takeback(self, side: Side) -> int:
        return self.position.ply - (2 if self.position.turn is side and self.kind is not Kind.SOLO else 1)

    def _new_revision(self, now: int) -> None:
        """Void the older buttons, and whatever was due for them."""
        self.revision, self.deadline, self.refusal = self.revision + 1, None, None
        self.clock, self.notice = replace(self.clock, started_at=None), Notice(sent=self.notice.sent)
        self.ai = self.ai and replace(self.ai, claim_ends_at=None)
        self.message.redraw(now)

    def _next_turn(self, moment: Moment) -> None:
        self._new_revision(moment.now)
        self._time_turn(moment)

    def _time_turn(self, moment: Moment) -> None:
        idle, per_move = moment.idle_limit, self.clock.control.per_move
        if self.ai_to_move:
            self.claim_ai_turn(moment)
        elif self.clock.is_live:
            self._hold_live_clock(moment)
        else:
            is_first = bool(per_move and self.challenge and self.position.ply < 2)
            allowed = max(per_move, FIRST_MOVE) if is_first else per_move or idle
            self._start_clock(allowed, moment)
            self.notice = notice_rules.with_last_warning(self, allowed, moment.now)

    def _hold_live_clock(self, moment: Moment) -> None:
        """The clock runs again once the board is shown. Failing that, the game ends as idle ones do."""
        if self.clock.is_live:
            self.clock, self.notice = (
                replace(self.clock, started_at=None),
                replace(self.notice, first_at=None),
            )
            self.deadline = moment.now + moment.idle_limit

    def _start_clock(self, allowed: int, moment: Moment) -> None:
        self.clock, self.deadline = replace(self.clock, started_at=moment.now), moment.now + allowed
        self.notice = notice_rules.after_clock_start(self, allowed, moment)
