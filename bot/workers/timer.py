"""The one timer for stored chores. Games have a scheduler of their own, so that no chore delays a clock."""

import logging
from collections import Counter
from collections.abc import Awaitable, Callable

from bot.delivery.failures import DISCORD_ERRORS, Failure, classify, is_worth_retrying
from bot.model.chores import Chore
from bot.model.clock import MINUTE
from bot.model.retries import wait_before_retry
from bot.model.shards import ShardSet
from bot.service.context import Context
from bot.storage.locks import NOWHERE
from bot.workers.alarm import Alarm

log = logging.getLogger(__name__)

# A handler returns when its chore is due again, or None if it is done. If it raises, it is tried again,
# unless Discord has refused it for good.
Handler = Callable[[Chore], Awaitable[int | None]]


class Timer:
    """It does one chore at a time, which keeps a busy minute far below Discord's limits."""

    def __init__(self, context: Callable[[], Context], shards: Callable[[], ShardSet], alarm: Alarm) -> None:
        self._context, self._shards, self.alarm = context, shards, alarm
        self._handlers: dict[str, Handler] = {}
        self._paused_until: dict[str, int] = {}  # by kind
        self._failures: Counter[str] = Counter()  # in a row, by kind

    def handle(self, kind: str, handler: Handler) -> None:
        if self._handlers.setdefault(kind, handler) != handler:
            raise ValueError(f"the chore {kind} has two handlers")

    def start(self) -> None:
        """Call this whenever the client is ready, since handlers may need to know its servers."""
        self.alarm.start(self._sweep)
        self.alarm.ring_by(0)

    async def _sweep(self) -> int | None:
        """Do the first chore if it is due, and return when to look again."""
        context = self._context()
        self._paused_until = {kind: time for kind, time in self._paused_until.items() if time > context.now}
        async with context.db.read() as tx:
            chore = await tx.chores.first(self._shards(), self._handlers.keys() - self._paused_until.keys())
        if chore and chore.due_at <= context.now:
            await self._do(context, chore)
            return context.now
        # Another process may store a chore for one of our shards.
        elsewhere = context.now + MINUTE if context.settings.shard_ids else None
        times = chore.due_at if chore else None, elsewhere, *self._paused_until.values()
        return min(filter(None, times), default=None)

    async def _do(self, context: Context, chore: Chore) -> None:
        # The retry is stored first. So a crash loses no chore, and a full disk repeats no post.
        lock = chore.server_id or chore.user_id or NOWHERE
        retry_at = context.now + wait_before_retry(chore.retries)
        async with context.db.write(lock) as tx:
            if not await tx.chores.postpone(chore, retry_at, chore.retries + 1):
                return
        try:
            due_at = await self._handlers[chore.kind](chore)
        except DISCORD_ERRORS as error:
            log.warning("Discord did not take the chore %s: %r", chore.kind, error)
            if classify(error) is Failure.TRANSIENT:  # it may be because they come too fast
                self._paused_until[chore.kind] = context.now + wait_before_retry(self._failures[chore.kind])
                self._failures[chore.kind] += 1
            if is_worth_retrying(error, chore.retries):
                return
            due_at = None
        except Exception:
            log.exception("The chore %s failed, and stays due", chore.kind)
            return
        del self._failures[chore.kind]
        async with context.db.write(lock) as tx:
            await (tx.chores.finish(chore) if due_at is None else tx.chores.postpone(chore, due_at))
