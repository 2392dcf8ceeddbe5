"""Recording which edits went through, many to a transaction."""

from bot.model.item import Item, Key
from bot.service import messages
from bot.service.context import Context


class Receipts:
    """A lost receipt costs one needless edit, so they wait in memory for the scheduler's next round."""

    def __init__(self) -> None:
        self._versions: dict[Key, int] = {}

    def add(self, seen: Item) -> None:
        self._versions[seen.key] = seen.message.version

    def covers(self, item: Item) -> bool:
        return self._versions.get(item.key) == item.message.version

    async def flush(self, context: Context) -> None:
        if batch := dict(self._versions):
            await messages.all_shown(context, {key.id: version for key, version in batch.items()})
        for key, version in batch.items():
            if self._versions.get(key) == version:
                del self._versions[key]
