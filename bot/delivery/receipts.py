"""Recording which edits went through, many to a transaction."""

from bot.model.match import Match
from bot.service import messages
from bot.service.context import Context


class Receipts:
    """A lost receipt costs one needless edit, so they wait in memory for the scheduler's next round."""

    def __init__(self) -> None:
        self._waiting: dict[int, Match] = {}

    def add(self, seen: Match) -> None:
        self._waiting[seen.id] = seen

    def covers(self, match: Match) -> bool:
        return match.id in self._waiting and self._waiting[match.id].message.version == match.message.version

    async def flush(self, context: Context) -> None:
        if batch := list(self._waiting.values()):
            await messages.all_shown(context, batch)
        for seen in batch:
            if self._waiting.get(seen.id) is seen:
                del self._waiting[seen.id]
