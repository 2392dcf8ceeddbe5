"""The background work on a server's leaderboard. It is stored until it is done."""

from dataclasses import dataclass, field
from enum import StrEnum
from uuid import uuid4

from bot.model.leaderboard import ALL_TIME


class Task(StrEnum):
    RECOUNT = "recount"
    CLOSE_MONTH = "close_month"
    ANNOUNCE = "announce"
    MOVE_ROLE = "move_role"
    CHECK_MEMBERS = "check_members"


@dataclass(frozen=True, kw_only=True)
class Chore:
    """A server has one of each task for each season. Asking again replaces it, with a new `token`."""

    server_id: int
    task: Task
    season: str = ALL_TIME
    due_at: int
    token: str = field(default_factory=lambda: uuid4().hex)
