"""What finished games leave behind."""

from dataclasses import dataclass
from datetime import UTC, datetime

ALL_TIME = "all"
NO_SERVER = 0  # the scope of games in DMs, and in servers that have not added the bot
PROVISIONAL_GAMES = 5


def month_of(time: int) -> str:
    return datetime.fromtimestamp(time / 1000, UTC).strftime("%Y-%m")


@dataclass(kw_only=True)
class Rating:
    """A player's rating in one server and season (`ALL_TIME`, or a month)."""

    server_id: int
    season: str
    user_id: int
    mu: float = 25.0
    sigma: float = 25.0 / 3
    wins: int = 0
    draws: int = 0
    losses: int = 0

    @property
    def points(self) -> int:
        """The cautious estimate, mu - 3 sigma, on a scale where newcomers have 1000."""
        return round(1000 + 40 * (self.mu - 3 * self.sigma))

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def provisional(self) -> bool:
        return self.games < PROVISIONAL_GAMES


@dataclass(kw_only=True)
class Rivalry:
    """What a player's rating owes to one opponent."""

    server_id: int
    season: str
    user_id: int
    opponent_id: int
    games: int = 0
    gained: float = 0.0  # of mu


@dataclass(kw_only=True)
class Result:
    """One person's side of a finished game."""

    match_id: int
    user_id: int
    server_id: int
    opponent_id: int | None
    level: str | None
    half_points: int
    points: int | None = None  # the rating afterwards, if the game was rated
    in_hall: bool = False
