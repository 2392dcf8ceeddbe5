"""What people do with a tournament: open, join, leave, start and cancel it."""

import random
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.errors import PlayerError, StaleError
from bot.model import bracket
from bot.model.clock import DAY, UNTIMED
from bot.model.match import Reason, Status
from bot.model.records import ALL_TIME, Rating
from bot.model.tournament import Entrant, Format, Stage, Tournament
from bot.service import displays, endings, rounds
from bot.service.context import Context, Request
from bot.storage.database import Transaction
from uttt import Rules

SIGN_UP_TIME = 7 * DAY
DEFAULT_CLOCK = "1d"  # a round waits for its slowest game


async def open_or_find(
    request: Request, format_: Format | None, rules: Rules | None, clock: str | None
) -> Tournament:
    """Open a sign-up. With no options, the channel's tournament comes first."""
    place = request.place
    async with request.write() as tx:
        for other in await tx.tournaments.active_in_server(place.scope):
            if other.channel_id == place.channel_id:
                if format_ or rules or clock:
                    raise PlayerError(
                        "This channel has a tournament already: {link}\n"
                        "Use another channel, or wait until it is over.",
                        link=other.link,
                    )
                return other
        server = await request.server_to_play_in(tx)
        _require_access(request)
        tournament = Tournament(
            **displays.answering(request, server),
            deadline=request.now + SIGN_UP_TIME,
            organiser_id=request.user_id,
            format=format_ or Format.ROUND_ROBIN,
            rules=str(rules or server.rules),
            clock=clock or (DEFAULT_CLOCK if server.clock == UNTIMED else server.clock),
            threads=server.threads and place.can_thread,
        )
        await request.remember_name(tx)
        await tx.tournaments.save(tournament)
        return tournament


@asynccontextmanager
async def _changing(request: Request, tournament_id: int) -> AsyncIterator[tuple[Transaction, Tournament]]:
    async with request.write() as tx:
        tournament = await displays.load(tx, request, Tournament, tournament_id)
        if not tournament.active:
            raise StaleError("This tournament is over. Open a new one with `/tournament`.")
        yield tx, tournament


async def _save(tx: Transaction, context: Context, tournament: Tournament) -> None:
    tournament.redraw(context.now)
    await tx.tournaments.save(tournament)


def _require_access(request: Request) -> None:
    if not request.place.reachable:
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
        if len(tournament.entrants) >= (most := bracket.MOST_ENTRANTS[tournament.format]):
            raise PlayerError("This tournament is full, with {count} players.", count=most)
        tournament.entrants.append(Entrant(request.user_id))
        await request.remember_name(tx)
        await _save(tx, request, tournament)


async def start(request: Request, tournament_id: int) -> None:
    async with _changing(request, tournament_id) as (tx, tournament):
        _require_organiser(request, tournament)
        _require_sign_up(tournament)
        _require_access(request)
        if len(tournament.entrants) < 2:
            raise PlayerError("A tournament needs two players or more. Wait for others to join.")
        points, scope = {}, request.place.scope
        for entrant in tournament.entrants:
            newcomer = Rating(server_id=scope, season=ALL_TIME, user_id=entrant.user_id)
            points[entrant.user_id] = (
                await tx.records.rating(scope, ALL_TIME, entrant.user_id) or newcomer
            ).points
        random.shuffle(tournament.entrants)  # equals are seeded by lot
        tournament.entrants.sort(key=lambda entrant: -points[entrant.user_id])
        tournament.stage, tournament.deadline = Stage.RUNNING, None
        await rounds.advance(tx, request, tournament)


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
    if tournament.stage is Stage.SIGN_UP:
        tournament.entrants.remove(entrant)
    entrant.withdrawn = True
    await _save(tx, context, tournament)
    for match in await tx.matches.of_player(user_id, Status.RUNNING):
        if match.tournament_id == tournament.id and (side := match.side_of(user_id)):
            await endings.resign(tx, context, match, side)


async def may_cancel(request: Request, tournament_id: int) -> None:
    async with _changing(request, tournament_id) as (_, tournament):
        _require_organiser(request, tournament)


async def cancel(request: Request, tournament_id: int) -> None:
    async with _changing(request, tournament_id) as (tx, tournament):
        _require_organiser(request, tournament)
        await call_off(tx, request, tournament, by=request.user_id)


async def call_off(tx: Transaction, context: Context, tournament: Tournament, by: int = 0) -> None:
    """Its games stop without a result, except that cancelling is no way out of one's own."""
    tournament.stage, tournament.deadline = Stage.CANCELLED, None
    await _save(tx, context, tournament)
    for pairing in tournament.current:
        match = await tx.matches.get(pairing.match_id or 0)
        if match and match.status is Status.RUNNING:
            if by and (side := match.side_of(by)):
                await endings.resign(tx, context, match, side)
            else:
                await endings.finish(tx, context, match, None, Reason.CALLED_OFF)
