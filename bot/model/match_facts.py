"""What a match holds, and the questions that can be asked of it."""

from dataclasses import dataclass, field

from bot.model import game_cache
from bot.model.clock import MINUTE, UNTIMED, Clock, has_passed
from bot.model.item import Item
from bot.model.match_state import Challenge, End, Kind, Reason, Status, Unrated
from bot.model.message import Priority
from bot.model.notice import Notice
from bot.model.offer import Offer, Refusal
from bot.model.seat import Ai, Holder, Seat
from uttt import Game, Position, Side

TIME_TO_CLAIM = MINUTE  # on a live clock, for O to show that they came when X did not


@dataclass(kw_only=True)
class MatchFacts(Item):
    """The part of a `Match` that changes nothing, which is all that the rules of its notices see."""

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
    offer: Offer | None = None
    offer_number: int = 0  # offers have ids of their own, so that they never void a move
    refusal: Refusal | None = None  # of the latest offer, in this turn
    end: End | None = None
    rematch_id: int | None = None
    tournament_id: int | None = None
    decider: bool = False  # O advances on a draw to the tournament's next round
    pauses_absent: bool = False  # its tournament pauses whoever misses their first move
    roll_call: bool = False  # X has not come, and O has yet to claim the win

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
        )
        return min(filter(None, times), default=None)

    @property
    def priority(self) -> Priority:
        if self.is_running and self.clock.is_live:
            return Priority.LIVE
        return Priority.NOTICE if self.notice.due or self.message.wants_thread else super().priority

    @property
    def is_shared(self) -> bool:
        return self.kind is Kind.PEOPLE

    @property
    def has_notice_work(self) -> bool:
        """Whether a notice is to be sent, or an outdated one removed."""
        return self.notice.due or (
            self.notice.sent is not None and self.notice.sent.revision != self.revision
        )

    @property
    def only_needs_showing(self) -> bool:
        """Whether an edit is all there is to do: no clock, notice or new message waits for it."""
        waiting = self.clock.is_live or self.message.wants_thread or self.message.post_at is not None
        return not (waiting or self.has_notice_work or self.message.stranded)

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
        return self.has_result and not (self.kind is Kind.SOLO or self.start_ply or free_draw)

    @property
    def bars_the_engine(self) -> bool:
        return self.rated or self.tournament_id is not None

    @property
    def live_time(self) -> int:
        """What a live clock allows for this turn."""
        if self.awaits_arrival:
            return TIME_TO_CLAIM if self.roll_call else self.clock.control.time_to_arrive
        return self.clock.banks[self.position.turn]

    @property
    def ai_to_move(self) -> bool:
        return self.is_running and self.seats[self.position.turn].holder is Holder.AI

    @property
    def can_abort(self) -> bool:
        """Whether it may end with no result, which is until both sides have moved."""
        return self.is_running and self.tournament_id is None and self.position.ply < self.start_ply + 2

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
        """Whether Discord has just refused to edit its board, which may yet prove to be a passing fault."""
        message = self.message
        return (
            self.is_running
            and message.stranded
            and message.reachable
            and bool(message.id and message.retry_at)
        )

    @property
    def awaits_table(self) -> bool:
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
        return not (self.kind is Kind.SOLO or is_unposted or message.stranded)

    def is_out_of_time(self, now: int) -> bool:
        return self.is_running and self.can_be_lost_on_time and has_passed(self.deadline, now)

    def is_in(self, channel_id: int) -> bool:
        """Whether it is shown in this channel, or in a thread of it."""
        return channel_id in (self.message.channel_id, self.home_id)

    def side_of(self, user_id: int) -> Side | None:
        """Return the side that this person plays; if they play both, the side to move."""
        turn = self.position.turn
        return next((side for side in (turn, turn.other) if self.seats[side].user_id == user_id), None)

    def waits_for(self, user_id: int) -> bool:
        """Whether it is their turn, or an offer awaits their answer."""
        asked = self.offer is not None and self.seats[self.offer.side.other].user_id == user_id
        return asked or self.is_turn_of(user_id)

    def is_turn_of(self, user_id: int) -> bool:
        if self.roll_call:
            return user_id in self.people
        return user_id == (self.invitee_id if self.status is Status.INVITED else self.mover_id)

    def ai_turn_is_claimed_by(self, process: str) -> bool:
        return self.ai is not None and self.ai_to_move and self.ai.claimed_by == process

    def half_points(self, side: Side) -> int:
        """Return 2 for a win, 1 for a draw, and 0 for a loss or while there is no result."""
        return 0 if not self.has_result else 1 if self.winner is None else 2 * (self.winner is side)
