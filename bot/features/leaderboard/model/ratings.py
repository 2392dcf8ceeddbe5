"""Ratings, and the ledger of rated games that they follow from."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import StrEnum

from bot.model import elo
from bot.model.chores import Chore
from bot.model.clock import SECOND

ALL_TIME = "all"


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

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    def play(self, other: "Rating", half_points: int) -> float:
        """Apply a game to both ratings, and return what this one gained."""
        change = elo.gain(self.points, other.points, half_points)
        self._score(change, half_points)
        other._score(-change, 2 - half_points)
        return change

    def _score(self, change: float, half_points: int) -> None:
        self.points += change
        if half_points == 2:
            self.wins += 1
        elif half_points == 1:
            self.draws += 1
        else:
            self.losses += 1


@dataclass(frozen=True)
class Ranked:
    place: int
    rating: Rating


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
        self.ratings: dict[int, Rating] = {}
        self.histories: dict[int, list[int]] = defaultdict(list)

    def add(self, x_id: int, o_id: int, half_points: int) -> float:
        """Count the next game, and return what X gained."""
        x, o = self.ratings.get(x_id) or self._enter(x_id), self.ratings.get(o_id) or self._enter(o_id)
        change = x.play(o, half_points)
        self.histories[x_id].append(round(x.points))
        self.histories[o_id].append(round(o.points))
        return change

    def leaders(self, passed_over: Collection[int]) -> set[int]:
        """Return those with the highest rating, if it is above the start."""
        points = {each: rating.points for each, rating in self.ratings.items() if each not in passed_over}
        best = max(points.values(), default=elo.START)
        return {each for each in points if points[each] == best > elo.START}

    def _enter(self, user_id: int) -> Rating:
        self.ratings[user_id] = Rating(server_id=self._server_id, season=self._season, user_id=user_id)
        return self.ratings[user_id]


class Task(StrEnum):
    """The leaderboard's kinds of chore. The subject of each is a season."""

    RECOUNT = "recount"
    CLOSE_MONTH = "close_month"
    ANNOUNCE = "announce"
    MOVE_ROLE = "move_role"
    CHECK_MEMBERS = "check_members"

    def chore(self, server_id: int, due_at: int, season: str = ALL_TIME) -> Chore:
        return Chore(kind=self, server_id=server_id, subject=season, due_at=due_at)
