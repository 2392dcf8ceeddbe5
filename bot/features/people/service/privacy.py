"""Exporting and erasing a person. Both go in small steps, so that other people's moves do not wait."""

from datetime import UTC, datetime
from typing import Any

from bot.features.people.queries import ROWS_AT_ONCE, Erasure
from bot.model.chores import Chore
from bot.model.clock import MINUTE
from bot.model.match import Match
from bot.model.match_state import Reason, Status
from bot.model.tournament import Stage
from bot.service import hooks
from bot.service.context import Context, Request
from bot.service.games import lifecycle
from bot.service.tournaments import entries
from bot.storage.columns import Row
from bot.storage.database import Transaction
from bot.storage.locks import EVERYWHERE

ERASE = "erase"
TOURNAMENTS_READ_AT_ONCE, TOURNAMENTS_ERASED_AT_ONCE = 25, 3
_OF_A_GAME = ["id", "guild_id", "channel_id", "x_id", "o_id", "x_name", "o_name", "level", "rules", "clock"]
_OF_A_GAME += ["rated", "moves", "status", "winner", "reason", "created_at"]


async def export(request: Request) -> dict[str, Any]:
    user_id, games, tournaments = request.user_id, [], []
    async with request.db.read() as tx:
        for ids in _in_parts(await tx.matches.ids_of_player(user_id), ROWS_AT_ONCE):
            games += [_exported(row, user_id) for row in await tx.matches.columns_of(ids, _OF_A_GAME)]
    async with request.db.read() as tx:
        for ids in _in_parts(await tx.tournaments.ids_involving(user_id, *Stage), TOURNAMENTS_READ_AT_ONCE):
            tournaments += [_part_in(row, user_id) for row in await tx.tournaments.entries(ids)]
    async with request.db.read(streaming=True) as tx:
        rest = await Erasure(tx).rows_about(user_id)
    return {"user_id": user_id, "games": games, "tournaments": tournaments, **rest}


def _in_parts(ids: list[int], size: int) -> list[list[int]]:
    return [ids[first : first + size] for first in range(0, len(ids), size)]


def _part_in(row: Row, user_id: int) -> dict[str, Any]:
    """The lists are None in a row that is damaged."""
    acts = row["acts"] or []
    return {
        "id": row["id"],
        "server_id": row["server_id"],
        "title": row["title"],
        "organiser": row["organiser_id"] == user_id,
        "entry": next((each for each in row["entrants"] or [] if each["user_id"] == user_id), None),
        "removed": user_id in (row["removed"] or [])
        or any((act["kind"], act["user_id"]) == ("remove", user_id) for act in acts),
        "acts": [act for act in acts if act["by_id"] == user_id],
    }


def _exported(row: Row, user_id: int) -> dict[str, Any]:
    game = dict(row)
    started = datetime.fromtimestamp(game.pop("created_at") / 1000, UTC).isoformat(timespec="seconds")
    x_name, o_name = game.pop("x_name"), game.pop("o_name")
    return {"started": started, "name": x_name if game["x_id"] == user_id else o_name} | game


async def erase(context: Context, user_id: int) -> None:
    """Running games count as resigned, so that erasing is no way out of a loss."""
    async with context.db.write(EVERYWHERE) as tx:
        # It takes many transactions, so it is stored as a chore, which goes with the person's other rows.
        await tx.chores.add(Chore(kind=ERASE, user_id=user_id, due_at=context.now + MINUTE))
        await _stop_playing(tx, context, user_id)
        past = await tx.tournaments.ids_involving(user_id, Stage.FINISHED, Stage.CANCELLED)
    for ids in _in_parts(past, TOURNAMENTS_ERASED_AT_ONCE):
        async with context.db.write(EVERYWHERE) as tx:
            await _erase_from_past(tx, user_id, ids)
    has_more = True
    while has_more:
        async with context.db.write(EVERYWHERE) as tx:
            has_more = await Erasure(tx).some_games(user_id)
    async with context.db.write(EVERYWHERE) as tx:  # they may have played on meanwhile
        await _stop_playing(tx, context, user_id)
        past = await tx.tournaments.ids_involving(user_id, Stage.FINISHED, Stage.CANCELLED)
        await _erase_from_past(tx, user_id, past)
        await hooks.erasing_person(tx, user_id, context.moment)
        await Erasure(tx).person(user_id)
    await context.db.scrub(erased=True)


async def _stop_playing(tx: Transaction, context: Context, user_id: int) -> None:
    """End their games, and take them out of the tournaments under way. Those messages are drawn again."""
    for tournament_id in await tx.tournaments.ids_involving(user_id, Stage.SIGN_UP, Stage.RUNNING):
        if tournament := await tx.tournaments.get(tournament_id):
            await entries.withdraw(tx, context, tournament, user_id)
        if tournament := await tx.tournaments.get(tournament_id):  # the forfeit may have opened a round
            tournament.erase_person(user_id)
            tournament.message.redraw(context.now)
            await tx.tournaments.save(tournament)
    for match in await tx.matches.of_player(user_id, Status.INVITED, Status.RUNNING):
        if match.status is Status.INVITED:
            await lifecycle.close_challenge(tx, context, match, Reason.WITHDRAWN)
        elif side := match.side_of(user_id):
            await lifecycle.resign(tx, context, match, side)
    for item in tx.saved:  # their messages are drawn from these
        item.erase_person(user_id)
    await Erasure(tx).from_games(user_id, [item.id for item in tx.saved if isinstance(item, Match)])


async def _erase_from_past(tx: Transaction, user_id: int, tournament_ids: list[int]) -> None:
    """Their messages stay as they are, as those of finished games do."""
    for tournament_id in tournament_ids:
        if tournament := await tx.tournaments.get(tournament_id):
            tournament.erase_person(user_id)
            await tx.tournaments.save(tournament)
        else:
            await Erasure(tx).leave_tournament(user_id, tournament_id)
