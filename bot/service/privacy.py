"""Exporting and erasing a person, and forgetting a server that the bot has left."""

from collections.abc import Collection
from datetime import UTC, datetime
from typing import Any

from bot.model.clock import DAY
from bot.model.match import Match, Reason, Status
from bot.model.people import ERASED
from bot.model.share import Share
from bot.model.tournament import Tournament
from bot.service import endings, tournaments
from bot.service.context import Context, Request
from bot.storage.database import Transaction
from bot.storage.locks import EVERYWHERE

KEEP_AFTER_LEAVING = 30 * DAY  # so that removing the bot by mistake loses nothing


async def _tournaments_of(tx: Transaction, user_id: int) -> list[Tournament]:
    found = [
        tournament
        for server_id in await tx.people.servers_of(user_id)
        for tournament in await tx.tournaments.in_server(server_id)
    ]
    return [each for each in found if each.entrant(user_id) or each.organiser_id == user_id]


async def export(request: Request) -> dict[str, Any]:
    user_id = request.user_id
    async with request.db.read() as tx:
        return {
            "user_id": user_id,
            "games": [_exported(match) for match in await tx.matches.of_player(user_id)],
            "tournaments": [
                {"id": each.id, "server_id": each.server_id, "organiser": each.organiser_id == user_id}
                for each in await _tournaments_of(tx, user_id)
            ],
            **await tx.erasure.rows_about(user_id),
        }


def _exported(match: Match) -> dict[str, Any]:
    names = "id guild_id channel_id x_id o_id level rules clock rated moves status winner reason"
    started = datetime.fromtimestamp(match.created_at / 1000, UTC).isoformat(timespec="seconds")
    return {"started": started} | {name: getattr(match, name) for name in names.split()}


async def erase(request: Request) -> None:
    """Running games count as resigned, so that erasing is no way out of a loss."""
    user_id = request.user_id
    async with request.db.write(EVERYWHERE) as tx:
        entered = [tournament.id for tournament in await _tournaments_of(tx, user_id)]
        for tournament_id in entered:
            await _leave_tournament(tx, request, tournament_id)
        for match in await tx.matches.of_player(user_id, Status.INVITED, Status.RUNNING):
            if match.status is Status.INVITED:
                await endings.close_invitation(tx, request, match, Reason.WITHDRAWN)
            elif side := match.side_of(user_id):
                await endings.resign(tx, request, match, side)
        await tx.erasure.person(user_id)
        for item in tx.saved:  # their messages are drawn from these
            if isinstance(item, Match):
                ids = item.x_id, item.o_id, item.challenger_id
                item.x_id, item.o_id, item.challenger_id = (
                    ERASED if each == user_id else each for each in ids
                )


async def _leave_tournament(tx: Transaction, request: Request, tournament_id: int) -> None:
    tournament = await tx.tournaments.get(tournament_id)
    if tournament and tournament.active:
        await tournaments.withdraw(tx, request, tournament, request.user_id)
        tournament = await tx.tournaments.get(tournament_id)  # the forfeit may have opened a round
    assert tournament
    if entrant := tournament.entrant(request.user_id):
        entrant.user_id = ERASED
    if tournament.organiser_id == request.user_id:
        tournament.organiser_id = ERASED
    tournament.redraw(request.now)
    await tx.tournaments.save(tournament)


async def note_membership(context: Context, server_id: int, *, present: bool) -> None:
    """On leaving, games there end without a result, and the server's data gets its day of erasure."""
    async with context.db.write(server_id) as tx:
        server = await tx.servers.get(server_id)
        server.erase_at = None if present else server.erase_at or context.now + KEEP_AFTER_LEAVING
        await tx.servers.save(server)
        if present:
            return
        for tournament in await tx.tournaments.active_in_server(server_id):
            await tournaments.call_off(tx, context, tournament)
        for match in await tx.matches.open_in_server(server_id):
            match.reachable = False
            if match.status is Status.INVITED:
                await endings.close_invitation(tx, context, match, Reason.EXPIRED)
            else:
                await endings.finish(tx, context, match, None, Reason.CALLED_OFF)


async def check_memberships(context: Context, share: Share, present: Collection[int]) -> None:
    """Catch up with the servers that added or removed the bot while it was down."""
    async with context.db.read() as tx:
        known = await tx.servers.erase_times()
    for server_id, erase_at in known.items():
        if share.covers(server_id) and (server_id in present) != (erase_at is None):
            await note_membership(context, server_id, present=server_id in present)
