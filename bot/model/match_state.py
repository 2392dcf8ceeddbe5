"""What kind a match is, how far it has come, its offers, and how it began and ended."""

from enum import StrEnum
from typing import NamedTuple

from uttt import Side


class Kind(StrEnum):
    PEOPLE = "people"
    AI = "ai"
    SOLO = "solo"  # one person plays both sides
    CHANNEL = "channel"  # everyone there votes on the moves against the AI


class Status(StrEnum):
    INVITED = "invited"
    UNPLAYED = "unplayed"  # the challenge came to nothing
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
    NO_SHOW = "no_show"  # of a tournament's game; with no winner, neither player came
    REMOVED = "removed"  # the loser was removed from the tournament
    CALLED_OFF = "called_off"  # no result


class Unrated(StrEnum):
    """Why a rated game does not count."""

    TOO_SHORT = "too_short"
    BARRED = "barred"
    VOIDED = "voided"
    STOPPED = "stopped"  # by a moderator


class Challenge(NamedTuple):
    side: Side  # the challenger's
    by_lot: bool  # the sides stay secret until it is accepted
    quiet: bool  # it pings nobody


class End(NamedTuple):
    reason: Reason
    winner: Side | None
    at: int


class Fixture(NamedTuple):
    """What only a tournament's game has."""

    tournament_id: int
    decider: bool  # O advances on a draw to the tournament's next round
    pauses_absent: bool  # the tournament pauses whoever misses their first move
    x_is_late: bool = False  # X's time to come has run out, so O may claim the win


class OfferKind(StrEnum):
    DRAW = "draw"
    TAKEBACK = "takeback"


class Offer(NamedTuple):
    kind: OfferKind
    side: Side


class Refusal(NamedTuple):
    """An offer that came to nothing."""

    kind: OfferKind
    side: Side
    by: Side
