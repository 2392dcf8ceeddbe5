"""What moderators have done to a leaderboard."""

from dataclasses import dataclass
from enum import StrEnum


class Act(StrEnum):
    VOID = "void"
    RESTORE = "restore"
    STOP = "stop"
    BAR = "bar"
    READMIT = "readmit"


@dataclass(kw_only=True)
class Ruling:
    """One act, on either a game or a member."""

    server_id: int
    moderator_id: int
    made_at: int
    act: Act
    match_id: int | None = None
    user_id: int | None = None
