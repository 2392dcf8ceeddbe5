"""Players and servers, what they have chosen, and what a finished game leaves behind for each player."""

from dataclasses import dataclass, field
from enum import StrEnum

from bot.model.clock import UNTIMED

ERASED = 0  # stands where the id of someone who used /forgetme was
EVERYONE = 0  # among those whose challenges someone has blocked
DEFAULT_THEME = "dark"
TEXT_THEME = "text"
NO_SERVER = 0  # the scope of games in DMs, and in servers that have not added the bot


def mention(user_id: int) -> str:
    return f"<@{user_id}>"


class Notices(StrEnum):
    CHANNEL = "channel"
    DM = "dm"
    OFF = "off"


@dataclass(frozen=True)
class Person:
    """Someone as last seen in a server."""

    user_id: int
    display_name: str
    username: str


@dataclass(kw_only=True)
class Player:
    user_id: int
    notices: Notices = Notices.CHANNEL
    theme: str = DEFAULT_THEME
    strength: float = 0.0  # where the adaptive level stands for this player
    adaptive_games: int = 0
    rung: float = 0.0  # this and `losses` are their `Rung` of the ladder
    losses: int = 0
    level: str | None = None  # these four are how they have chosen to play the AI
    side: str | None = None
    rules: str | None = None
    coach: bool = False
    welcomed: bool = False  # has been offered the lessons
    language: str | None = None  # of their Discord, when they last joined in


@dataclass(kw_only=True)
class Server:
    server_id: int
    channels: list[int] = field(default_factory=list)  # where games may start; empty for anywhere
    threads: bool = False
    rules: str = "standard"
    clock: str = UNTIMED
    language: str | None = None
    time_zone: str | None = None
    greeted: bool = False
    call_off_at: int | None = None  # until when its games wait for a bot that has left
    erase_at: int | None = None  # set when the bot leaves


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
