"""What moderators have done to a leaderboard, and organisers to a tournament."""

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


class InterventionKind(StrEnum):
    REMOVE = "remove"
    STOP_GAME = "stop_game"  # which is then played again
    END_EARLY = "end_early"
    CANCEL = "cancel"


@dataclass(kw_only=True)
class Intervention:
    """Something that an organiser, a manager or a moderator did to a tournament after its start."""

    kind: InterventionKind
    by_id: int
    made_at: int
    user_id: int | None = None  # who was removed, or played X in the game that was stopped
