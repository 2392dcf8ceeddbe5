"""A match: one game between players, from its invitation to its result."""

from collections import OrderedDict
from dataclasses import dataclass
from enum import StrEnum

from bot.model.clock import UNTIMED, Clock
from bot.model.displayed import Displayed
from bot.model.people import DEFAULT_THEME
from uttt import Game, Position, Side

# Replaying the moves would otherwise be a tenth of the cost of each move.
GAMES_REMEMBERED = 12_000
_games: OrderedDict[tuple[str, str], Game] = OrderedDict()


class Kind(StrEnum):
    PEOPLE = "people"
    AI = "ai"
    SOLO = "solo"  # one person plays both sides


class Status(StrEnum):
    INVITED = "invited"
    UNPLAYED = "unplayed"  # the invitation came to nothing
    RUNNING = "running"
    FINISHED = "finished"


class Reason(StrEnum):
    """Why a match is over."""

    DECLINED = "declined"
    WITHDRAWN = "withdrawn"
    EXPIRED = "expired"
    PLAYED_OUT = "played_out"  # the position's outcome says how
    DEAD = "dead"
    AGREED = "agreed"
    RESIGNED = "resigned"
    TIMEOUT = "timeout"
    CALLED_OFF = "called_off"  # no result


class Offer(StrEnum):
    DRAW = "draw"
    TAKEBACK = "takeback"


@dataclass(kw_only=True)
class Match(Displayed):
    kind: Kind
    status: Status
    revision: int = 0  # rises with each move, takeback and ending, which voids older buttons
    home_id: int  # the channel where it began, in which each player has one running game
    wants_thread: bool = False
    stranded: bool = False  # its channel is deleted or hidden, so its players may have no way to move

    x_id: int | None  # None for the AI, and for the empty seat of an open challenge
    o_id: int | None
    challenger_id: int | None = None
    x_theme: str = DEFAULT_THEME  # copies of the players' choices, so that a move reads one row
    o_theme: str = DEFAULT_THEME
    by_lot: bool = False  # the invitation keeps the sides secret
    quiet: bool = False  # the invitation pings nobody
    level: str | None = None
    strength: float | None = None  # of a level that is not built in
    assisted: bool = False  # a takeback or the like keeps a win out of the hall

    rules: str
    moves: str = ""
    start_ply: int = 0  # moves taken over from a reviewed game; such a game is practice, and not recorded
    rated: bool = False
    winner: Side | None = None
    reason: Reason | None = None
    ended_at: int | None = None
    x_change: int | None = None  # of rating
    o_change: int | None = None

    clock: str = UNTIMED
    x_bank: int = 0  # live time left when the turn began
    o_bank: int = 0
    turn_at: int | None = None  # when the turn began; None while a live clock waits for the board
    thinker: str | None = None  # the process that has claimed the AI's turn
    think_at: int | None = None  # when that claim lapses

    notice_at: int | None = None
    remind_at: int | None = None
    reminded: bool = False
    ping_due: bool = False
    ping_channel_id: int | None = None
    ping_message_id: int | None = None
    ping_revision: int | None = None

    offer: Offer | None = None
    offer_side: Side | None = None
    offer_number: int = 0  # offers have ids of their own, so that they never void a move
    x_offered: int | None = None  # the revision of each side's last offer
    o_offered: int | None = None

    x_series: int = 0  # half points from the earlier games of a run of rematches
    o_series: int = 0
    rematch_id: int | None = None
    tournament_id: int | None = None

    def _times(self) -> tuple[int | None, ...]:
        return *super()._times(), self.notice_at, self.remind_at, self.think_at

    @property
    def game(self) -> Game:
        key = self.moves, self.rules
        return _games.get(key) or _remember(key, Game.from_moves(*key))

    @game.setter
    def game(self, game: Game) -> None:
        _games.pop((self.moves, self.rules), None)
        self.moves = str(game)
        _remember((self.moves, self.rules), game)

    @property
    def position(self) -> Position:
        return self.game.position

    @property
    def pace(self) -> Clock:
        return Clock.named(self.clock)

    @property
    def people(self) -> set[int]:
        return {user_id for user_id in (self.x_id, self.o_id) if user_id}

    @property
    def invitee_id(self) -> int | None:
        return self.o_id if self.x_id == self.challenger_id else self.x_id

    @property
    def mover_id(self) -> int | None:
        return self.player(self.position.turn)

    @property
    def ai_to_move(self) -> bool:
        return self.status is Status.RUNNING and self.mover_id is None

    @property
    def only_needs_showing(self) -> bool:
        """Whether an edit is all there is to it: no live clock waits for it, and no notice is involved."""
        return not (self.pace.bank or self.ping_due or self.ping_message_id)

    def player(self, side: Side) -> int | None:
        return self.x_id if side is Side.X else self.o_id

    def side_of(self, user_id: int) -> Side | None:
        """The side that this person plays; if they play both, the side to move."""
        turn = self.position.turn
        return next((side for side in (turn, turn.other) if self.player(side) == user_id), None)

    def set_theme(self, user_id: int, theme: str) -> None:
        self.x_theme = theme if self.x_id == user_id else self.x_theme
        self.o_theme = theme if self.o_id == user_id else self.o_theme

    def bank(self, side: Side) -> int:
        return self.x_bank if side is Side.X else self.o_bank

    def half_points(self, side: Side) -> int:
        """2 for a win, 1 for a draw, and 0 for a loss or while there is no result."""
        if self.status is not Status.FINISHED or self.reason is Reason.CALLED_OFF:
            return 0
        return 1 if self.winner is None else 2 * (self.winner is side)


def _remember(key: tuple[str, str], game: Game) -> Game:
    _games[key] = game
    if len(_games) > GAMES_REMEMBERED:
        _games.popitem(last=False)
    return game
