"""Loading a tournament for a request, and checking that the asker may act on it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.errors import PlayerError, StaleError
from bot.model.crosstable import Entrant
from bot.model.tournament import Stage, Tournament
from bot.service import items
from bot.service.context import Request
from bot.storage.database import Transaction


@asynccontextmanager
async def changing(request: Request, tournament_id: int) -> AsyncIterator[tuple[Transaction, Tournament]]:
    async with items.changing(request, Tournament, tournament_id) as (tx, tournament):
        require_active(tournament)
        # Each tap in its channel tells whether the permission has been given or taken since.
        if request.origin.channel_id == tournament.message.channel_id:
            tournament.allow_threads(request.origin.can_thread_privately, request.now)
        yield tx, tournament


def require_active(tournament: Tournament) -> None:
    if not tournament.active:
        raise StaleError("This tournament is over. Open a new one with `/tournament`.")


def require_sign_up(tournament: Tournament) -> None:
    if tournament.stage is not Stage.SIGN_UP:
        raise StaleError("This tournament has started already.")


def require_reach(request: Request) -> None:
    if not request.origin.reachable:
        raise PlayerError(
            "I cannot post a tournament's games here. "
            "I need the View Channel, Send Messages and Attach Files permissions."
        )


def require_organiser(request: Request, tournament: Tournament) -> None:
    manages_it = request.manager and request.origin.lock == tournament.lock
    if request.user_id != tournament.organiser_id and not manages_it:
        raise PlayerError("Only the organiser, or someone who manages this server, can do that.")


def own_entry(request: Request, tournament: Tournament) -> Entrant:
    entrant = tournament.entrant(request.user_id)
    if entrant is None or entrant.withdrawn:
        raise PlayerError("You are not in this tournament.")
    return entrant
