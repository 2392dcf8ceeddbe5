"""The time that games go by. It follows the system's clock, except that it does not jump with it."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.model.clock import SECOND

NOTICEABLE_JUMP = SECOND


@dataclass
class SteadyTime:
    """When the system's clock jumps, this keeps counting as before, and `jump` holds the difference.

    It joins the system's clock again once every stored time has been moved by that much, so no deadline
    is ever compared with a time from the other side of a jump. On Linux, a suspended machine is a jump too.
    """

    wall: Callable[[], int]
    monotonic: Callable[[], int]
    jump: int = 0
    followed: int = 0  # the sum of the jumps that it has joined
    _last: tuple[int, int] | None = None

    def now(self) -> int:
        wall, monotonic = self.wall(), self.monotonic()
        if self._last:
            by_wall, by_monotonic = wall - self._last[0], monotonic - self._last[1]
            # Where the two disagree, the shorter time is the one that costs no player anything.
            elapsed = min((each for each in (by_wall, by_monotonic) if each >= 0), default=0)
            if abs(by_wall - elapsed) > NOTICEABLE_JUMP:
                self.jump += by_wall - elapsed
        self._last = wall, monotonic
        return wall - self.jump

    def follow(self, jump: int) -> None:
        self.jump, self.followed = self.jump - jump, self.followed + jump
