"""Routing every click by its id, `uttt:ACTION:ARGUMENTS`, so that buttons outlive restarts.

discord.py's dynamic items would drop a click whose button has just left the message, so a
listener has to answer those anyway. Here that listener answers all.
"""

import inspect
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple, TypeVar, get_type_hints

from bot.errors import PlayerError, StaleError
from bot.model import codes
from bot.model.displayed import Displayed
from bot.runtime.reply import Interaction, Reply, answering
from bot.service.displays import Key
from bot.ui.panel import PREFIX
from uttt import Game, Move, parse_move

Handler = TypeVar("Handler", bound=Callable[..., Awaitable[None]])


class _Route(NamedTuple):
    handler: Callable[..., Awaitable[None]]
    readers: list[Callable[[str], object]]
    on: type[Displayed] | None


_READERS: dict[type, Callable[[str], object]] = {Move: parse_move, Game: codes.decode}
_ROUTES: dict[str, _Route] = {}


def click(action: str, *, on: type[Displayed] | None = None) -> Callable[[Handler], Handler]:
    """Route `action` to a function of a `Reply` and the id's arguments, read as its annotations say.

    `on` marks a button on a match's or tournament's own message, whose id is the first argument.
    """

    def register(handler: Handler) -> Handler:
        hints = get_type_hints(handler)
        kinds = [hints[name] for name in list(inspect.signature(handler).parameters)[1:]]
        _ROUTES[action] = _Route(handler, [_READERS.get(kind, kind) for kind in kinds], on)
        return handler

    return register


async def route(interaction: Interaction) -> None:
    async with answering(interaction) as reply:
        data: Any = interaction.data
        try:
            prefix, action, *texts = data["custom_id"].split(":")
            found = _ROUTES[action if prefix == PREFIX else ""]
            if "values" in data:
                texts.append(" ".join(data["values"]))
            arguments: list[Any] = [read(text) for read, text in zip(found.readers, texts, strict=True)]
        except (KeyError, ValueError):
            raise PlayerError("That button no longer works. `/games` lists your games.") from None
        if found.on is None:
            await found.handler(reply, *arguments)
        else:
            await _on_own_message(reply, Key(found.on, arguments[0]), found, arguments)


async def _on_own_message(reply: Reply, key: Key, found: _Route, arguments: list[Any]) -> None:
    reply.on_own_message()
    reply.bot.courier.keep_token(reply)
    stale = False
    try:
        await found.handler(reply, *arguments)
    except StaleError:
        stale = True
        raise
    finally:
        # The click's token may be the only way to reach a message that is behind.
        reply.bot.courier.repair(key, reply, stale=stale)
