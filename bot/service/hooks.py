"""The moments at which the core lets features take part, each within the transaction that it is in."""

from collections.abc import Awaitable, Callable
from typing import Generic, ParamSpec, TypeVar

from bot.model.clock import Moment
from bot.model.match import Match
from bot.model.tournament import Tournament
from bot.storage.database import Transaction
from uttt import Side

P = ParamSpec("P")
T = TypeVar("T")


class Hook(Generic[P, T]):
    """A feature marks a function with `@hook.listen`. Calling the hook returns what each of those returns."""

    def __init__(self) -> None:
        self._listeners: list[Callable[P, Awaitable[T]]] = []

    def listen(self, listener: Callable[P, Awaitable[T]]) -> Callable[P, Awaitable[T]]:
        self._listeners.append(listener)
        return listener

    async def __call__(self, *args: P.args, **kwargs: P.kwargs) -> list[T]:
        return [await listener(*args, **kwargs) for listener in self._listeners]


# The match or tournament is saved afterwards, so a listener may change it.
challenge_made: Hook[[Transaction, Match], None] = Hook()
game_begins: Hook[[Transaction, Match], None] = Hook()
result_recorded: Hook[[Transaction, Match], None] = Hook()
tournament_finished: Hook[[Transaction, Tournament], None] = Hook()

entering: Hook[[Transaction, Tournament, int], None] = Hook()  # a listener may raise `PlayerError`
seeding: Hook[[Transaction, Tournament], dict[int, float]] = Hook()  # it returns each entrant's strength
head_to_head: Hook[[Transaction, Match], dict[Side, int]] = Hook()  # it returns each side's half points
person_seen: Hook[[Transaction, int, int], None] = Hook()  # with the ids of the server and the person
erasing_person: Hook[[Transaction, int, Moment], None] = Hook()  # before their rows are deleted
was_down: Hook[[Transaction, int, int], None] = Hook()  # from when until when, once for each shard
