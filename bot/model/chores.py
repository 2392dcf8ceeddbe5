"""Background work that has a time. It is stored until it is done, so it outlives a restart."""

from dataclasses import dataclass, field
from uuid import uuid4


@dataclass(frozen=True, kw_only=True)
class Chore:
    """A server or a person has one chore of each kind for each subject. Adding it again replaces it."""

    kind: str  # which picks its handler
    server_id: int = 0
    user_id: int = 0
    subject: str = ""
    due_at: int
    retries: int = 0
    token: str = field(default_factory=lambda: uuid4().hex)  # tells it from the chore that replaces it
