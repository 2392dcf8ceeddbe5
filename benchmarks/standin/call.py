"""The record of a request."""

from dataclasses import dataclass, field
from typing import Any

from benchmarks.standin.state import Channel, File, Interaction


@dataclass
class Call:
    """One request, and what it was answered."""

    name: str  # a key of `ROUTES`
    params: dict[str, str]  # from the path and the query
    body: Any = None
    uploads: dict[int, File] = field(default_factory=dict)
    interaction: Interaction | None = None
    channel: Channel | None = None  # also for a call through a token
    time: float = 0  # when it arrived, on the monotonic clock
    status: int = 0
    response: Any = None
    injected: bool = False  # whether `StandIn.fail` refused it

    @property
    def code(self) -> int | None:
        """Discord's error code, if the call was refused."""
        return int(self.response["code"]) if self.status >= 400 else None
