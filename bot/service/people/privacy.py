"""Exporting and erasing a person."""

from datetime import UTC, datetime
from typing import Any

from bot.model.match_state import Reason, Status
from bot.model.tournament import Tournament
from bot.service.context import Request
from bot.service.games import lifecycle
from bot.service.tournaments import entries
from bot.storage.columns import Row
from bot.storage.database import Transaction
from bot.storage.locks import EVERYWHERE


async def _tournaments_of(tx: Transaction, user_id: int) -> list[Tournament]:
    found = [
        tournament
        for server_id in await tx.people.servers_of(user_id)
        for tournament in await tx.tournaments.in_server(server_id)
    ]
    return [each for each in found if user_id in (*each.people, *each.removed, each.organiser_id)]


async def export(request: Request) -> dict[str, Any]:
    user_id = request.user_id
    async with request.db.read() as tx:
        return {
            "user_id": user_id,
            "games": [_exported(row) for row in await tx.matches.rows_of_player(user_id)],
            "tournaments": [_part_in(each, user_id) for each in await _tournaments_of(tx, user_id)],
            **await tx.erasure.rows_about(user_id),
        }


def _part_in(tournament: Tournament, user_id: int) -> dict[str, Any]:
    entrant = tournament.entrant(user_id)
    return {
        "id": tournament.id,
        "server_id": tournament.server_id,
        "title": tournament.title,
        "organiser": tournament.organiser_id == user_id,
        "entry": vars(entrant) if entrant else None,
        "removed": user_id in tournament.removed,
    }


def _exported(row: Row) -> dict[str, Any]:
    names = "id guild_id channel_id x_id o_id level rules clock rated moves status winner reason"
    started = datetime.fromtimestamp(row["created_at"] / 1000, UTC).isoformat(timespec="seconds")
    return {"started": started} | {name: row[name] for name in names.split()}


async def erase(request: Request) -> None:
    """Running games count as resigned, so that erasing is no way out of a loss."""
    user_id = request.user_id
    async with request.db.write(EVERYWHERE) as tx:
        entered = [tournament.id for tournament in await _tournaments_of(tx, user_id)]
        for tournament_id in entered:
            await _leave_tournament(tx, request, tournament_id)
        for match in await tx.matches.of_player(user_id, Status.INVITED, Status.RUNNING):
            if match.status is Status.INVITED:
                await lifecycle.close_challenge(tx, request, match, Reason.WITHDRAWN)
            elif side := match.side_of(user_id):
                await lifecycle.resign(tx, request, match, side)
        await tx.erasure.person(user_id)
        for item in tx.saved:  # their messages are drawn from these
            item.erase_person(user_id)
    await request.db.scrub(erased=True)


async def _leave_tournament(tx: Transaction, request: Request, tournament_id: int) -> None:
    tournament = await tx.tournaments.get(tournament_id)
    if tournament and tournament.active:
        await entries.withdraw(tx, request, tournament, request.user_id)
        tournament = await tx.tournaments.get(tournament_id)  # the forfeit may have opened a round
    assert tournament
    tournament.erase_person(request.user_id)
    tournament.message.redraw(request.now)
    await tx.tournaments.save(tournament)
