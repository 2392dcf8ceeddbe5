"""What players do with a tournament: join, pause, claim a win and leave."""

from bot.errors import PlayerError, StaleError
from bot.model.match import Match
from bot.model.match_state import Reason
from bot.model.tournament import Stage, Tournament
from bot.service import hooks, items
from bot.service.context import Context, Request
from bot.service.games import lifecycle, lookup
from bot.service.tournaments import access
from bot.storage.database import Transaction
from uttt import Side


async def join(request: Request, tournament_id: int) -> Tournament:
    """Enter, or come back from a pause."""
    async with access.changing(request, tournament_id) as (tx, tournament):
        await hooks.entering(tx, tournament, request.user_id)
        _require_room(tournament, request.user_id)
        tournament.join(request.user_id, request.now)
        await request.remember_actor(tx)
        await lifecycle.advance_tournament(tx, request, tournament)
        return tournament


def _require_room(tournament: Tournament, user_id: int) -> None:
    if user_id in tournament.removed:
        raise PlayerError("You were removed from this tournament, so you cannot join it again.")
    if tournament.is_in(user_id):
        if tournament.stage is Stage.SIGN_UP:
            raise PlayerError("You are in. I will ping you when your first game begins.")
        return
    if tournament.stage is Stage.RUNNING and not tournament.format.takes_latecomers:
        raise StaleError("This tournament has started. Only arenas and Swiss tournaments can be joined late.")
    if tournament.stage is Stage.RUNNING and not tournament.has_games_to_come:
        raise StaleError("The last games of this tournament have begun, so it is too late to join.")
    if not tournament.entrant(user_id) and len(tournament.entrants) >= (
        most := tournament.format.max_entrants
    ):
        raise PlayerError.plural(
            "This tournament is full, with {count} player.",
            "This tournament is full, with {count} players.",
            most,
        )


async def pause(request: Request, tournament_id: int) -> None:
    """Get no new games. One that is running goes on."""
    async with access.changing(request, tournament_id) as (tx, tournament):
        tournament.pause(access.own_entry(request, tournament), request.now)
        await lifecycle.advance_tournament(tx, request, tournament)


async def claim_win(request: Request, match_id: int) -> None:
    async with items.changing(request, Match, match_id) as (tx, match):
        side = lookup.playing_side(match, request)
        if not match.awaits_claim:
            raise StaleError("Your opponent has come after all, so the game is on.")
        if side is Side.X:
            raise PlayerError("That button is for your opponent. You can still play: make your first move.")
        match.finish(side, Reason.NO_SHOW, request.now)
        await lifecycle.save_turn(tx, request, match)


async def leave(request: Request, tournament_id: int, *, confirmed: bool) -> None:
    async with access.changing(request, tournament_id) as (tx, tournament):
        access.own_entry(request, tournament)
        if not confirmed:
            access.require_sign_up(tournament)
        await withdraw(tx, request, tournament, request.user_id)


async def withdraw(tx: Transaction, context: Context, tournament: Tournament, user_id: int) -> None:
    """Take someone out who has chosen to go. They resign their running game."""
    entrant = tournament.entrant(user_id)
    if entrant is None:
        return
    match = await running_game(tx, tournament, user_id)
    tournament.withdraw(entrant, context.now)
    await lifecycle.advance_tournament(tx, context, tournament)
    if match and (side := match.side_of(user_id)):
        await lifecycle.resign(tx, context, match, side)


async def running_game(tx: Transaction, tournament: Tournament, user_id: int) -> Match | None:
    pairing = tournament.latest_pairing(user_id)
    match = await tx.matches.get(pairing.match_id) if pairing and pairing.match_id else None
    return match if match and match.is_running else None
