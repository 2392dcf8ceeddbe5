"""The one writer of a message, as a state machine."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto

from bot.delivery import updates
from bot.delivery.parts import Delivery
from bot.delivery.responder import Cause, Update
from bot.delivery.throttle import Slot, Throttle
from bot.model.item import Item, Key
from bot.model.message import Priority
from bot.service import levels

log = logging.getLogger(__name__)

TIME_TO_DRAW = 0.4  # seconds before a deferral at which the wait for the AI ends


class State(Enum):
    IDLE = auto()  # there is nothing to write, so the writer ends
    HELD = auto()  # a handler has a tap, whose answer will show whatever is saved meanwhile
    QUEUED = auto()  # a change that nobody waits for needs a slot of the throttle
    AWAITING_AI = auto()  # an interaction waits, but its answer may yet hold the AI's reply
    WRITING = auto()


@dataclass
class Writer:
    """All that is in memory about one message. Only one write is under way, so none can overtake another."""

    key: Key
    delivery: Delivery
    throttle: Throttle
    on_idle: Callable[[Key], None]
    state: State = State.IDLE
    task: asyncio.Task[None] | None = None
    _latest: Item | None = None  # as last committed, which spares each move a query
    _holds: int = 0
    _asked: deque[tuple[Update, asyncio.Future[bool]]] = field(default_factory=deque)
    _due: tuple[Priority, int] | None = None  # with the channel
    _forced: bool = False
    _slot: Slot | None = None
    _changed: asyncio.Event = field(default_factory=asyncio.Event)

    def saved(self, item: Item) -> None:
        self._latest = item
        if item.message.retry_at is None and not self._forced:
            self._due = None
        self._wake()

    def make_due(self, priority: Priority, channel_id: int, *, forced: bool = False) -> None:
        """Ask for a write that nobody waits for. `forced` edits the message even if it is up to date."""
        self._due = min(priority, self._due[0] if self._due else priority), channel_id
        self._forced |= forced
        self._wake()

    def hold(self) -> None:
        self._holds += 1
        self._wake()

    def release(self) -> None:
        self._holds -= 1
        self._wake()

    def ask(self, update: Update) -> asyncio.Future[bool]:
        """Ask for a write that an interaction waits for. Its result is that of `updates.run`."""
        self._asked.append((update, done := asyncio.get_running_loop().create_future()))
        self._wake()
        return done

    def _wake(self) -> None:
        self._changed.set()
        self.task = self.task or asyncio.create_task(self._run())

    async def _run(self) -> None:
        steps = {
            State.HELD: self._wait,
            State.QUEUED: self._queue,
            State.AWAITING_AI: self._await_ai,
            State.WRITING: self._write,
        }
        try:
            self.state = self._next_state()
            while self.state is not State.IDLE:
                self.state = await steps[self.state]()
        finally:
            self._release_slot()
            for _update, done in self._asked:  # the bot is stopping, and the row stays due
                done.cancel()
            self.on_idle(self.key)

    def _next_state(self) -> State:
        self._changed.clear()
        if self._asked:
            return State.AWAITING_AI if self._expects_the_ai() else State.WRITING
        if self._holds:
            return State.HELD
        return State.QUEUED if self._due else State.IDLE

    def _expects_the_ai(self) -> bool:
        return self._latest is not None and levels.replies_quickly(
            self.delivery.context().settings, self._latest
        )

    async def _wait(self) -> State:
        await self._changed.wait()
        return self._next_state()

    async def _queue(self) -> State:
        assert self._due
        if self._due[0] is Priority.TAP:
            return State.WRITING
        due, slot = self._due, self.throttle.request(*self._due)
        self._slot = slot
        slot.add_done_callback(lambda _slot: self._changed.set())
        while (state := self._next_state()) is State.QUEUED and self._due == due:
            if slot.done():
                return State.WRITING
            await self._changed.wait()
        self._release_slot()
        return state

    async def _await_ai(self) -> State:
        responder = self._asked[0][0].responder
        assert responder
        try:
            async with asyncio.timeout(responder.seconds_left() - TIME_TO_DRAW):
                while self._expects_the_ai():
                    self._changed.clear()
                    await self._changed.wait()
        except TimeoutError:
            pass  # the board says that the AI is thinking, and its move is a later edit
        return State.WRITING

    async def _write(self) -> State:
        update, done = self._asked.popleft() if self._asked else (Update(Cause.DUE), None)
        update.forced |= self._forced
        latest, self._latest, self._due, self._forced = self._latest, None, None, False
        try:
            result = await updates.run(self.delivery, self.key, latest, update)
            if done and not done.done():
                done.set_result(result)
        except Exception as error:
            if done and not done.done() and update.cause is Cause.COMMAND and not update.answered:
                done.set_exception(error)
            else:
                log.exception("Could not bring %s up to date; it stays due", self.key)
        finally:
            if done and not done.done():
                done.set_result(update.answered)
            self._release_slot()
        return self._next_state()

    def _release_slot(self) -> None:
        if self._slot:
            self.throttle.release(self._slot)
            self._slot = None
