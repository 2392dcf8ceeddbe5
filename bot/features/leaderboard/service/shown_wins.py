"""Wins from elsewhere, such as a DM, that their winner has chosen to show in a server's hall of fame."""

from bot.errors import PlayerError
from bot.features.leaderboard.queries import Ledger, Ratings
from bot.features.leaderboard.service import members
from bot.service.context import Request
from bot.storage.database import Transaction


async def shown_win(tx: Transaction, server_id: int, user_id: int) -> str | None:
    return await Ratings(tx).shown_win(server_id, user_id)


async def show_win(request: Request, level: str | None) -> None:
    """Show the asker's win against this level, in place of any that they show already."""
    if (server_id := request.origin.server_id) is None:
        raise PlayerError("A hall of fame belongs to a server that has added the bot.")
    async with request.write_here() as tx:
        if level and request.user_id in await Ledger(tx).barred(server_id):
            raise PlayerError("A moderator has barred you from this server's leaderboard and hall of fame.")
        await Ratings(tx).show_win(server_id, request.user_id, level, request.now)
        await request.remember_actor(tx)
        await members.keep_checking(tx, server_id, request.now)
