"""The order and the number of the writes that no interaction is waiting for."""

import asyncio

from bot.model.message import Priority

SLOTS = 8
# A long backlog then stays under Discord's 50 requests a second, and leaves slots free for live games.
REDRAW_SLOTS = 4
Slot = asyncio.Future[None]


class Throttle:
    """Gives out slots, most urgent first.

    A channel gets one at a time, because writes that wait for its rate limit would otherwise hold them all.
    """

    def __init__(self) -> None:
        self._waiting: dict[Priority, dict[Slot, int]] = {priority: {} for priority in Priority}
        self._taken: dict[Slot, int] = {}  # with its channel, as above

    def request(self, priority: Priority, channel_id: int) -> Slot:
        """Return a future that is done once the slot is given. `release` it whether it was or not."""
        slot: Slot = asyncio.get_running_loop().create_future()
        self._waiting[priority][slot] = channel_id
        self._give()
        return slot

    def release(self, slot: Slot) -> None:
        for waiting in self._waiting.values():
            waiting.pop(slot, None)
        if self._taken.pop(slot, None) is not None:
            self._give()

    def _give(self) -> None:
        while found := self._next():
            priority, slot = found
            self._taken[slot] = self._waiting[priority].pop(slot)
            slot.set_result(None)

    def _next(self) -> tuple[Priority, Slot] | None:
        busy = set(self._taken.values())
        for priority, waiting in self._waiting.items():
            if len(self._taken) < (REDRAW_SLOTS if priority is Priority.REDRAW else SLOTS):
                for slot, channel_id in waiting.items():
                    if channel_id not in busy:
                        return priority, slot
        return None
