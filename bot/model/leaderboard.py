"""What finished games leave behind."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import NamedTuple

from bot.model import elo
from bot.model.clock import SECOND

ALL_TIME = "all"
NO_SERVER = 0  # the scope of games in DMs, and in servers that have not added the bot
PROVISIONAL_GAMES = 5
PROVISIONAL_OPPONENTS = 3
CROWD = 5  # a table with fewer players cannot ask for several opponents


def month_of(time: int) -> str:
    return datetime.fromtimestamp(time / SECOND, UTC).strftime("%Y-%m")


def end_of(month: str) -> int:
    """Return the first moment of the next month."""
    year, number = map(int, month.split("-"))
    return int(datetime(year + number // 12, number % 12 + 1, 1, tzinfo=UTC).timestamp()) * SECOND


@dataclass(kw_only=True)
class Rating:
    """A player's rating in one server and season (`ALL_TIME`, or a month)."""

    server_id: int
    season: str
    user_id: int
    points: float = elo.START
    wins: int = 0
    draws: int = 0
    losses: int = 0
    opponents: int = 0

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    def play(self, other: "Rating", half_points: int, *, first_meeting: bool) -> float:
        """Apply a game to both ratings, and return what this one gained."""
        change = elo.gain(self.points, other.points, half_points)
        self._score(change, half_points, first_meeting)
        other._score(-change, 2 - half_points, first_meeting)
        return change

    def _score(self, change: float, half_points: int, first_meeting: bool) -> None:
        self.points += change
        self.opponents += first_meeting
        if half_points == 2:
            self.wins += 1
        elif half_points == 1:
            self.draws += 1
        else:
            self.losses += 1


class Ranking(NamedTuple):
    """One server's table for one season. It lists provisional players after the others."""

    server_id: int
    season: str
    opponents_needed: int

    def is_provisional(self, rating: Rating) -> bool:
        return rating.games < PROVISIONAL_GAMES or rating.opponents < self.opponents_needed


@dataclass(frozen=True)
class Ranked:
    place: int
    rating: Rating
    provisional: bool


@dataclass(kw_only=True)
class RatedGame:
    """An entry in a server's ledger. Its ratings follow from the entries that count, in order.

    Someone who used /forgetme is a negative number here, which tells them from others and nothing more.
    """

    match_id: int
    server_id: int
    month: str
    ended_at: int
    x_id: int
    o_id: int
    half_points: int  # of X
    voided: bool = False

    def seen_by(self, user_id: int) -> tuple[int, int]:
        """Return that player's opponent, and the half points that the player scored."""
        return (self.o_id, self.half_points) if user_id == self.x_id else (self.x_id, 2 - self.half_points)


class Tally:
    """A season's ratings, worked out from nothing by running through its games."""

    def __init__(self, server_id: int, season: str) -> None:
        self._server_id, self._season = server_id, season
        self._met: dict[int, set[int]] = defaultdict(set)
        self.ratings: dict[int, Rating] = {}
        self.histories: dict[int, list[int]] = defaultdict(list)

    def add(self, x_id: int, o_id: int, half_points: int) -> float:
        """Count the next game, and return what X gained."""
        x, o = self.ratings.get(x_id) or self._enter(x_id), self.ratings.get(o_id) or self._enter(o_id)
        met, other_id = (self._met[x_id], o_id) if x_id < o_id else (self._met[o_id], x_id)
        change = x.play(o, half_points, first_meeting=other_id not in met)
        met.add(other_id)
        self.histories[x_id].append(round(x.points))
        self.histories[o_id].append(round(o.points))
        return change

    def _enter(self, user_id: int) -> Rating:
        self.ratings[user_id] = Rating(server_id=self._server_id, season=self._season, user_id=user_id)
        return self.ratings[user_id]


@dataclass(kw_only=True)
class Result:
    """One person's side of a finished game, rated or not."""

    match_id: int
    user_id: int
    server_id: int
    opponent_id: int | None
    level: str | None
    half_points: int
    in_hall: bool = False
