"""How someone has chosen to play the AI."""

from dataclasses import replace
from typing import Any, NamedTuple

from bot.model.match_state import Status
from bot.model.people import Player
from bot.service import levels
from bot.service.context import Request
from bot.storage.locks import EVERYWHERE
from uttt import Rules

RANDOM = "random"


class Choice(NamedTuple):
    """What Play starts here, with the defaults filled in."""

    player: Player
    level: str
    side: str  # "x", "o" or `RANDOM`
    rules: Rules


async def of(request: Request, level: str | None = None) -> Choice:
    """`level` is one that they have named for this game alone."""
    async with request.db.read() as tx:
        player, server = (
            await tx.people.player(request.user_id),
            await tx.servers.get(request.origin.server_id),
        )
    level = level or levels.next_opponent(request.settings, player)
    side = player.side or levels.default_side(level).lower()
    return Choice(player, level, side, Rules.parse(player.rules or server.rules))


async def change(request: Request, **changes: Any) -> None:
    async with request.db.write(request.user_id) as tx:
        await tx.people.save(replace(await tx.people.player(request.user_id), **changes))


async def set_coach(request: Request, *, wanted: bool) -> None:
    """It applies to their running games too."""
    async with request.db.write(EVERYWHERE) as tx:
        await tx.people.save(replace(await tx.people.player(request.user_id), coach=wanted))
        for match in await tx.matches.of_player(request.user_id, Status.RUNNING):
            if match.ai:
                match.set_coach(wanted)
                match.message.redraw(request.now)
                await tx.matches.save(match)
