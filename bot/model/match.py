"""A match: one game between players, from its challenge to its result."""

from dataclasses import dataclass, field, replace
from typing import Self

from bot.model import game_cache, notice_rules
from bot.model.clock import DAY, HOUR, MINUTE, UNTIMED, Clock, Moment, has_passed
from bot.model.item import Item
from bot.model.match_state import (
    Challenge,
    End,
    Fixture,
    Kind,
    Offer,
    OfferKind,
    Reason,
    Refusal,
    Status,
    Unrated,
)
from bot.model.message import Address, Priority
from bot.model.notice import News, Notice, SentNotice
from bot.model.poll import LONGEST_SILENCE, Poll, Tally
from bot.model.retries import FIRST_RETRY
from bot.model.seat import Ai, Holder, Seat
from bot.model.text import named
from uttt import Game, Move, Position, Side
from uttt.foresight import can_win, is_dead
from uttt_ai.coach.guard import Slip

MIN_RATED_MOVES = 4  # two by each side
AI_CLAIM = MINUTE
TIME_TO_CLAIM = MINUTE  # on a live clock, for O to show that they came when X did not
KEEP_UNPLAYED = DAY  # long enough to notice repeated challenges
LONGEST_WITHOUT_BOARD = HOUR  # after which nobody is still waiting for a live tournament's round
FIRST_MOVE = DAY  # whatever a slow clock says, since a challenge may be accepted while its sender sleeps

_LAST_MADE = {OfferKind.DRAW: "draw_offered_in", OfferKind.TAKEBACK: "undo_asked_in"}


@dataclass(kw_only=True)
class Match(Item):
    """The service checks that a change is allowed, and then calls the method that makes it."""

    kind: Kind
    status: Status = Status.INVITED
    revision: int = 0  # rises with each move, takeback and ending, which voids older buttons
    home_id: int  # the channel where it began
    seats: dict[Side, Seat]
    rules: str
    moves: str = ""
    start_ply: int = 0  # moves taken over from a reviewed game; such a game is practice, and not recorded
    rated: bool = False
    unrated: Unrated | None = None
    explains_sending: bool = False  # one of its players is new to the game
    clock: Clock = field(default_factory=lambda: Clock.named(UNTIMED))
    notice: Notice = field(default_factory=Notice)
    challenge: Challenge | None = None
    ai: Ai | None = None
    poll: Poll | None = None  # of a channel's game
    offer: Offer | None = None
    offer_number: int = 0  # offers have ids of their own, so that they never void a move
    refusal: Refusal | None = None  # of the latest offer, in this turn
    end: End | None = None
    rematch_id: int | None = None
    fixture: Fixture | None = None  # of a tournament's game

    @property
    def tournament_id(self) -> int | None:
        return self.fixture.tournament_id if self.fixture else None

    @property
    def awaits_claim(self) -> bool:
        """Whether X has not come to this tournament game, and O has yet to claim the win."""
        return self.fixture is not None and self.fixture.x_is_late

    @property
    def lock(self) -> int:
        return self.message.guild_id or self.home_id

    @property
    def due_at(self) -> int | None:
        claim_ends_at = self.ai.claim_ends_at if self.ai else None
        times = (
            self.deadline,
            self.notice.first_at,
            self.notice.reminder_at,
            self.notice.news_at,
            claim_ends_at,
            self.poll.redraw_at if self.poll else None,
        )
        return min(filter(None, times), default=None)

    @property
    def priority(self) -> Priority:
        if self.is_running and self.clock.is_live:
            return Priority.LIVE
        return Priority.NOTICE if self.notice.due or self.message.wants_thread else super().priority

    @property
    def is_shared(self) -> bool:
        return self.kind in (Kind.PEOPLE, Kind.CHANNEL)

    @property
    def has_notice_work(self) -> bool:
        """Whether a notice is to be sent, or an outdated one removed."""
        return self.notice.due or any(notice_rules.is_outdated(self, each) for each in self.notice.sent)

    @property
    def only_needs_showing(self) -> bool:
        """Whether an edit is all there is to do: no clock, notice or new message waits for it."""
        waiting = self.clock.is_live or self.message.wants_thread or self.message.post_at is not None
        return not (waiting or self.has_notice_work or self.message.stranded or self.message.needs_tidying)

    @property
    def announces_start(self) -> bool:
        """Whether its notice is for a game that began without its players, as a tournament's does."""
        return not (self.moves or self.notice.subject) and self.notice.first_at is not None

    @property
    def game(self) -> Game:
        return game_cache.replayed(self.moves, self.rules)

    @property
    def position(self) -> Position:
        return self.game.position

    @property
    def people(self) -> set[int]:
        return {seat.user_id for seat in self.seats.values() if seat.user_id}

    @property
    def mover_id(self) -> int | None:
        return self.seats[self.position.turn].user_id

    @property
    def challenger_id(self) -> int | None:
        return self.seats[self.challenge.side].user_id if self.challenge else None

    @property
    def invitee_id(self) -> int | None:
        return self.seats[self.challenge.side.other].user_id if self.challenge else None

    @property
    def winner(self) -> Side | None:
        return self.end.winner if self.end else None

    @property
    def reason(self) -> Reason | None:
        return self.end.reason if self.end else None

    @property
    def is_running(self) -> bool:
        return self.status is Status.RUNNING

    @property
    def is_forfeit(self) -> bool:
        """Whether its tournament scores it, though it counts as no game in ratings and records."""
        return self.reason in (Reason.NO_SHOW, Reason.REMOVED)

    @property
    def has_result(self) -> bool:
        if self.is_forfeit:
            return False
        return self.status is Status.FINISHED and self.reason is not Reason.CALLED_OFF

    @property
    def is_recorded(self) -> bool:
        """Whether its result goes into the players' records. The AI accepts every draw, so those do not."""
        free_draw = self.kind is Kind.AI and self.reason is Reason.AGREED
        return self.has_result and not (self.kind is Kind.SOLO or self.poll or self.start_ply or free_draw)

    @property
    def bars_the_engine(self) -> bool:
        return self.rated or self.tournament_id is not None

    @property
    def live_time(self) -> int:
        """What a live clock allows for this turn."""
        if self.awaits_arrival:
            return TIME_TO_CLAIM if self.awaits_claim else self.clock.control.time_to_arrive
        return self.clock.banks[self.position.turn]

    def time_left(self, side: Side, now: int) -> int:
        """What a live clock shows for this side."""
        is_ticking = side is self.position.turn and self.clock.started_at and not self.awaits_arrival
        return max(0, self.deadline - now) if is_ticking and self.deadline else self.clock.banks[side]

    @property
    def ai_to_move(self) -> bool:
        return self.is_running and self.seats[self.position.turn].holder is Holder.AI

    @property
    def has_closed_a_vote(self) -> bool:
        """Whether it is a channel's game whose board has yet to show the move that won, or the AI's reply."""
        is_between_votes = self.poll is not None and self.poll.cast > 0 and not self.poll.tally
        return is_between_votes and self.message.is_behind and self.reason is not Reason.CALLED_OFF

    @property
    def can_abort(self) -> bool:
        """Whether it may end with no result, which is until both sides have moved."""
        is_at_stake = self.tournament_id is not None or (self.ai is not None and self.ai.at_stake)
        return self.is_running and not is_at_stake and self.position.ply < self.start_ply + 2

    @property
    def is_under_way(self) -> bool:
        """Whether both sides have moved twice."""
        return self.position.ply >= self.start_ply + MIN_RATED_MOVES or bool(self.ai and self.ai.at_stake)

    @property
    def suits_the_ladder(self) -> bool:
        """Whether it is one person's standard game against the AI, from the empty board."""
        return self.kind is Kind.AI and self.rules == "standard" and not self.start_ply

    @property
    def can_undo(self) -> bool:
        """Whether takebacks are allowed, and a person has made a move."""
        ai_opened = self.seats[Side.X].holder is Holder.AI
        return not self.rated and self.position.ply > (self.start_ply or ai_opened)

    @property
    def needs_board(self) -> bool:
        """Whether its players, or a whole round, are kept waiting for as long as it has no board."""
        return self.is_running and (self.clock.is_live or self.tournament_id is not None)

    @property
    def awaits_retry(self) -> bool:
        """Whether Discord has just refused to edit its board, which may yet prove to be a transient fault."""
        message = self.message
        return (
            self.is_running
            and message.stranded
            and message.reachable
            and bool(message.id and message.retry_at)
        )

    @property
    def awaits_thread(self) -> bool:
        """Whether it is a tournament's game that has yet to get its thread, or its players into that."""
        return self.tournament_id is not None and self.message.wants_thread and self.message.id is None

    @property
    def awaits_arrival(self) -> bool:
        """Whether it is a tournament's game, whose mover has given no sign of having come."""
        return self.tournament_id is not None and self.position.ply < 2

    @property
    def can_be_lost_on_time(self) -> bool:
        """Nobody loses on time who had no board to move on."""
        message = self.message
        is_unposted = message.was_never_shown or (message.id is None and message.retries > 0)
        return not (self.kind is Kind.SOLO or self.poll or is_unposted or message.stranded)

    def is_out_of_time(self, now: int) -> bool:
        return self.is_running and self.can_be_lost_on_time and has_passed(self.deadline, now)

    def is_in(self, channel_id: int) -> bool:
        """Whether it is shown in this channel, or in a thread of it."""
        return channel_id in (self.message.channel_id, self.home_id)

    def side_of(self, user_id: int) -> Side | None:
        """Return the side that this person plays; if they play both, the side to move."""
        turn = self.position.turn
        return next((side for side in (turn, turn.other) if self.seats[side].user_id == user_id), None)

    def name_of(self, user_id: int) -> str:
        return named(
            user_id, next((each.name for each in self.seats.values() if each.user_id == user_id), None)
        )

    def waits_for(self, user_id: int) -> bool:
        """Whether it is their turn, or an offer awaits their answer."""
        asked = self.offer is not None and self.seats[self.offer.side.other].user_id == user_id
        return asked or self.is_turn_of(user_id)

    def is_turn_of(self, user_id: int) -> bool:
        if self.awaits_claim:
            return user_id in self.people
        return user_id == (self.invitee_id if self.status is Status.INVITED else self.mover_id)

    def ai_turn_is_claimed_by(self, process: str) -> bool:
        return self.ai is not None and self.ai_to_move and self.ai.claimed_by == process

    def half_points(self, side: Side) -> int:
        """Return 2 for a win, 1 for a draw, and 0 for a loss or while there is no result."""
        return 0 if not self.has_result else 1 if self.winner is None else 2 * (self.winner is side)

    @property
    def addressees(self) -> list[int]:
        """Those whom the due notice is for."""
        return notice_rules.addressees(self)

    def has_made(self, offer: Offer) -> bool:
        """Whether that side has made such an offer since the last move."""
        return bool(getattr(self.seats[offer.side], _LAST_MADE[offer.kind]) == self.revision)

    def was_granted_undo(self, side: Side) -> bool:
        """A move clears a request, so one that is left from the last revision was agreed to."""
        return self.seats[side].undo_asked_in == self.revision - 1

    def has_move_to_take_back(self, side: Side) -> bool:
        return self._ply_after_takeback(side) >= self.start_ply

    def note_visit(self, user_id: int, now: int) -> None:
        for side in Side:
            if self.seats[side].user_id == user_id:
                self._change_seat(side, seen_at=now)

    def set_name(self, user_id: int, name: str) -> None:
        for side, seat in self.seats.items():
            if seat.user_id == user_id and seat.name != name:
                self._change_seat(side, name=name)

    def attach(self, address: Address, *, reachable: bool) -> None:
        self.message.leave_behind(address)
        super().attach(address, reachable=reachable)

    def accept(self, user_id: int, now: int, side: Side | None = None) -> None:
        """`side` is the one that they ask for, which only a challenge that leaves it to chance can change."""
        assert self.challenge
        if side is self.challenge.side:
            self.seats = {each: self.seats[each.other] for each in Side}
            self.challenge = self.challenge._replace(side=side.other)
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
        self._set_x_late(False)
        # Moving declines the other side's offer; one's own offer of a draw stands.
        dropped = None if self.offer == Offer(OfferKind.DRAW, mover) else self.offer
        self.offer = None if dropped else self.offer
        refusal = Refusal(*dropped, mover) if dropped else self.refusal
        for side in (each for each in Side if self.seats[each].undo_asked_in is not None):
            self._change_seat(side, undo_asked_in=None)
        self._set_game(game)
        if self.ai and not self.ai.at_stake and self.suits_the_ladder and self.is_under_way:
            self.ai = replace(self.ai, at_stake=True)
        if outcome := game.position.outcome:
            self.finish(outcome.winner, Reason.PLAYED_OUT, moment.now)
        elif is_dead(game.position):
            self.finish(None, Reason.DEAD, moment.now)
        else:
            self._next_turn(moment)
            # The other side hears with the move that their offer was declined.
            self.refusal = refusal if refusal and refusal.by is mover is not refusal.side else None

    def count_vote(self, *, is_new_voter: bool) -> int:
        """Return the number of one more vote."""
        assert self.poll
        self.poll = replace(self.poll, cast=self.poll.cast + 1, voters=self.poll.voters + is_new_voter)
        return self.poll.cast

    def set_tally(self, tally: Tally, moment: Moment) -> None:
        """The first vote starts the clock. It stops again if erasures leave none."""
        assert self.poll
        if bool(tally) != bool(self.poll.tally):
            self._start_clock(self.poll.vote_time if tally else LONGEST_SILENCE, moment)
        self.poll = replace(self.poll, tally=tally).to_be_drawn(moment.now)
        self._show_tally(moment.now)

    def _show_tally(self, now: int) -> None:
        if self.poll and has_passed(self.poll.redraw_at, now):
            self.poll = self.poll.drawn(now)
            self.message.redraw(now)

    def close_vote(self, moment: Moment) -> None:
        """Play the leading move. If nobody has voted, the game ends, which is not worth a new message."""
        if self.poll and self.poll.tally:
            self.play(self.poll.tally[0][0], moment)
        else:
            self.finish(None, Reason.CALLED_OFF, moment.now)
            self.message.edit_only = True

    def make_offer(self, offer: Offer, moment: Moment) -> None:
        self.offer, self.offer_number, self.refusal = offer, self.offer_number + 1, None
        self._change_seat(offer.side, **{_LAST_MADE[offer.kind]: self.revision})
        self.message.redraw(moment.now)
        self.notice = notice_rules.after_offer(self, offer, moment)

    def refuse_offer(self, by: Side, moment: Moment) -> None:
        """The side that made it withdraws it, and the other declines it."""
        assert self.offer
        self.refusal, self.offer = Refusal(self.offer.kind, self.offer.side, by), None
        self.notice = self.notice.without_news()
        self.notice = notice_rules.after_refusal(self, self.refusal, moment)
        self.message.redraw(moment.now)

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
        elif (
            not self.is_under_way
            if self.ai
            else notice_rules.began_without_the_challenger(self) and self.can_abort
        ):
            self.finish(None, Reason.CALLED_OFF, moment.now)
        else:
            self.finish(other if can_win(self.position, other) else None, Reason.TIMEOUT, moment.now)

    def _miss_arrival(self, moment: Moment) -> None:
        """If X never came, O may not have either. So O is asked, and wins only by answering."""
        if self.moves or self.awaits_claim:
            self.finish(Side.X if self.moves else None, Reason.NO_SHOW, moment.now)
        else:
            self._set_x_late(True)
            self._next_turn(moment)

    def set_coach(self, wanted: bool) -> None:
        self.ai = self.ai and replace(self.ai, coach=wanted)

    def offer_coach(self) -> None:
        self.ai = self.ai and replace(self.ai, offers_coach=True)

    def hold_back(self, slip: Slip, moment: Moment) -> None:
        """It takes a new revision, so that a double tap does not play the move anyway."""
        assert self.ai
        self._next_turn(moment)
        warnings = self.ai.warnings + 1
        self.ai = replace(self.ai, held=slip, warnings=warnings, warned=str(slip.move), assisted=True)

    def think_again(self, moment: Moment) -> None:
        warned = self.ai.warned if self.ai else None
        self._next_turn(moment)
        self.ai = self.ai and replace(self.ai, warned=warned)

    def suggest_level(self, level: str | None) -> None:
        self.ai = self.ai and replace(self.ai, suggested=level)

    def finish(self, winner: Side | None, reason: Reason, now: int) -> None:
        self._new_revision(now)
        self.status, self.end, self.offer = Status.FINISHED, End(reason, winner, now), None
        if self.awaits_thread:  # nobody has seen it, so nobody needs to
            self.message.post_at = None
        self.message.wants_thread = False
        self._set_x_late(False)
        self.notice = notice_rules.after_end(self)

    def set_stake(self, side: Side, rating: float) -> None:
        self._change_seat(side, rating=rating)

    def set_rated(self, side: Side, change: float, rating: float, place: int | None) -> None:
        self.unrated = None
        self._change_seat(side, rating=rating, rating_change=round(change), place=place)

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
                self._change_seat(side, holder=Holder.ERASED, user_id=None, name=None)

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
        self._show_tally(moment.now)
        if notice := self.notice.triggered(moment.now):
            self.notice = notice_rules.without_second_ping(replace(self, notice=notice))
            self.message.keep_due(moment.now)
            # Discord limits edits of old messages. A live game's is new, and an edit shows if it was deleted.
            if self.clock.is_live or (notice.reminded and not self.clock.control.per_move):
                self.message.redraw(moment.now)

    def mark_notified(self, seen: Self, sent: tuple[SentNotice, ...]) -> None:
        """Record the notices that stand for `seen`."""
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
        if not (self.notice.due or self.message.needs_tidying):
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

    def _set_x_late(self, is_late: bool) -> None:
        self.fixture = self.fixture and self.fixture._replace(x_is_late=is_late)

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
        self.ai = self.ai and replace(self.ai, claim_ends_at=None, held=None, warned=None)
        self.poll = self.poll and replace(self.poll, tally=()).drawn(now)
        self.message.redraw(now)

    def _next_turn(self, moment: Moment) -> None:
        self._new_revision(moment.now)
        self._time_turn(moment)

    def _time_turn(self, moment: Moment) -> None:
        idle, per_move = moment.idle_limit, self.clock.control.per_move
        if self.ai_to_move:
            self.claim_ai_turn(moment)
        elif self.poll:
            self._start_clock(self.poll.vote_time if self.poll.tally else LONGEST_SILENCE, moment)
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
