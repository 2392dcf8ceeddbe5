"""What organisers and moderators have done to a tournament."""

from dataclasses import dataclass
from enum import StrEnum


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
