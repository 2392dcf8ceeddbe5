"""One side of a match, and who plays it."""

from dataclasses import dataclass
from enum import Enum, auto

from bot.model.people import DEFAULT_THEME
from uttt_ai.coach.guard import Slip


class Holder(Enum):
    PERSON = auto()
    ERASED = auto()  # a person who has since used /forgetme
    AI = auto()
    CHANNEL = auto()  # everyone there, by vote
    NOBODY = auto()  # an open challenge waits for anyone


@dataclass(frozen=True)
class Seat:
    holder: Holder
    user_id: int | None = None  # only a `PERSON` has one
    name: str | None = None  # as shown where the game is played
    theme: str = DEFAULT_THEME  # a copy of the player's choice, so that a move reads one row
    series: int = 0  # half points from the earlier games of a run of rematches
    seen_at: int | None = None  # when the player last acted in this match
    draw_offered_in: int | None = None  # the revision; each kind of offer can be made once a move
    undo_asked_in: int | None = None
    rating: float | None = None  # as it stood at the challenge, and once the game has counted, after it
    rating_change: int | None = None
    place: int | None = None  # on the leaderboard, after the game

    @classmethod
    def of(cls, user_id: int | None, name: str | None = None) -> "Seat":
        return cls(Holder.PERSON if user_id else Holder.NOBODY, user_id, name)


@dataclass(frozen=True)
class Ai:
    """The AI in one match."""

    level: str
    strength: float | None = None  # of a level that is not built in
    assisted: bool = False  # a win counts for less, because there was help or the AI was rushed
    rushed: bool = False  # a search was cut short, because the AI was busy
    at_stake: bool = False  # it counts for the player's rating, even if moves are taken back
    coach: bool = False
    warnings: int = 0  # that the coach has given
    warned: str | None = None  # the move that it has held back in this turn, which it does only once
    held: Slip | None = None  # the move that the coach is holding back
    offers_coach: bool = False  # it was a newcomer's first loss
    suggested: str | None = None  # the level to offer next, once the game is over
    claimed_by: str | None = None  # the process that is to play its turn
    claim_ends_at: int | None = None
