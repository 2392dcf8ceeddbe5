"""What people do with a tournament: open, join, leave, start and cancel it."""

import random
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.errors import PlayerError, StaleError
from bot.model.clock import DAY, UNTIMED
from bot.model.formats import Format, RoundRobin
from bot.model.leaderboard import ALL_TIME
from bot.model.match import Status
from bot.model.tournament import Stage, Tournament
from bot.service import items
from bot.service.context import Context, Request
from bot.service.games import lifecycle
from bot.storage.database import Transaction
from uttt import Rules

SIGN_UP_TIME = 7 * DAY
DEFAULT_CLOCK = "1d"  # a round waits for its slowest game


async def open_or_find(
    request: Request, format_: Format | None, rules: Rules | None, clock: str | None
) -> Tournament:
    """Open a sign-up. With no options, the channel's tournament comes first."""
    origin = request.origin
    async with request.write_here() as tx:
        for other in await tx.tournaments.active_in_server(origin.scope):
            if other.message.channel_id == origin.channel_id:
                if format_ or rules or clock:
                    raise PlayerError(
                        "This channel has a tournament already: {link}\n"
                        "Use another channel, or wait until it is over.",
                        link=other.message.link,
                    )
                return other
        request.require_no_flooding()
        server = await request.server_to_play_in(tx)
        _require_access(request)
        tournament = Tournament(
            **items.new_fields(request, server, thread=False),
            deadline=request.now + SIGN_UP_TIME,
            organiser_id=request.user_id,
            format=format_ or RoundRobin(),
            rules=str(rules or server.rules),
            clock=clock or (DEFAULT_CLOCK if server.clock == UNTIMED else server.clock),
            threads=server.threads and origin.can_thread,
        )
        await request.remember_name(tx)
        await tx.tournaments.save(tournament)
        return tournament


@asynccontextmanager
async def _changing(request: Request, tournament_id: int) -> AsyncIterator[tuple[Transaction, Tournament]]:
    async with items.changing(request, Tournament, tournament_id) as (tx, tournament):
        if not tournament.active:
            raise StaleError("This tournament is over. Open a new one with `/tournament`.")
        yield tx, tournament


def _require_access(request: Request) -> None:
    if not request.origin.reachable:
        raise PlayerError(
            "I cannot post a tournament's games here. "
            "I need the View Channel, Send Messages and Attach Files permissions."
        )


def _require_sign_up(tournament: Tournament) -> None:
    if tournament.stage is not Stage.SIGN_UP:
        raise StaleError("This tournament has started already.")


def _require_organiser(request: Request, tournament: Tournament) -> None:
    if request.user_id != tournament.organiser_id and not request.manager:
        raise PlayerError("Only the organiser, or someone who manages this server, can do that.")


def _require_entrant(request: Request, tournament: Tournament) -> None:
    entrant = tournament.entrant(request.user_id)
    if entrant is None or entrant.withdrawn:
        raise PlayerError("You are not in this tournament.")


async def join(request: Request, tournament_id: int) -> None:
    async with _changing(request, tournament_id) as (tx, tournament):
        _require_sign_up(tournament)
        if tournament.entrant(request.user_id):
            raise PlayerError("You are in. Play begins when the organiser starts it.")
        if len(tournament.entrants) >= (most := tournament.format.most_entrants):
            raise PlayerError("This tournament is full, with {count} players.", count=most)
        tournament.join(request.user_id, request.now)
        await request.remember_name(tx)
        await tx.tournaments.save(tournament)


async def start(request: Request, tournament_id: int) -> None:
    async with _changing(request, tournament_id) as (tx, tournament):
        _require_organiser(request, tournament)
        _require_sign_up(tournament)
        _require_access(request)
        if len(tournament.entrants) < 2:
            raise PlayerError("A tournament needs two players or more. Wait for others to join.")
        points = {
            user_id: (await tx.leaderboard.rating(request.origin.scope, ALL_TIME, user_id)).points
            for user_id in tournament.people
        }
        # Equals are seeded by lot.
        tournament.start(
            sorted(tournament.entrants, key=lambda each: (-points[each.user_id], random.random()))
        )
        await lifecycle.advance_tournament(tx, request, tournament)


async def may_leave(request: Request, tournament_id: int) -> None:
    async with _changing(request, tournament_id) as (_, tournament):
        _require_entrant(request, tournament)


async def leave(request: Request, tournament_id: int, *, confirmed: bool) -> None:
    async with _changing(request, tournament_id) as (tx, tournament):
        _require_entrant(request, tournament)
        if not confirmed:
            _require_sign_up(tournament)
        await withdraw(tx, request, tournament, request.user_id)


async def withdraw(tx: Transaction, context: Context, tournament: Tournament, user_id: int) -> None:
    """Take someone out. Once play has begun, they forfeit their running game and all later ones."""
    entrant = tournament.entrant(user_id)
    if entrant is None:
        return
    tournament.withdraw(entrant, context.now)
    await tx.tournaments.save(tournament)
    for match in await tx.matches.of_player(user_id, Status.RUNNING):
        if match.tournament_id == tournament.id and (side := match.side_of(user_id)):
            await lifecycle.resign(tx, context, match, side)


async def may_cancel(request: Request, tournament_id: int) -> None:
    async with _changing(request, tournament_id) as (_, tournament):
        _require_organiser(request, tournament)


async def cancel(request: Request, tournament_id: int) -> None:
    async with _changing(request, tournament_id) as (tx, tournament):
        _require_organiser(request, tournament)
        await call_off(tx, request, tournament, by=request.user_id)


async def call_off(tx: Transaction, context: Context, tournament: Tournament, by: int = 0) -> None:
    """Its games stop without a result, except that cancelling is no way out of one's own."""
    tournament.cancel(context.now)
    await tx.tournaments.save(tournament)
    for pairing in tournament.current:
        match = await tx.matches.get(pairing.match_id or 0)
        if match and match.is_running:
            if by and (side := match.side_of(by)):
                await lifecycle.resign(tx, context, match, side)
            else:
                await lifecycle.call_off(tx, context, match)
