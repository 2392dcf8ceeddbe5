"""Starting and stopping a tournament, by its organiser or by the clock."""

import random

from bot.errors import PlayerError
from bot.model.clock import MINUTE, has_passed
from bot.model.crosstable import InterventionKind
from bot.model.match import Match
from bot.model.match_state import Reason
from bot.model.people import ERASED, mention
from bot.model.tournament import Closure, Stage, Tournament
from bot.service import announcements, hooks, weekly
from bot.service.context import Context, Request
from bot.service.games import lifecycle
from bot.service.tournaments import access, entries, reports
from bot.storage.database import Transaction
from uttt import Side

TOO_LATE = 30 * MINUTE  # after its time, to start a live event unasked


async def to_manage(request: Request, tournament_id: int) -> reports.Report:
    found = await reports.report(request, tournament_id)
    access.require_active(found.tournament)
    access.require_organiser(request, found.tournament)
    return found


async def start(request: Request, tournament_id: int) -> None:
    async with access.changing(request, tournament_id) as (tx, tournament):
        access.require_organiser(request, tournament)
        access.require_sign_up(tournament)
        access.require_reach(request)
        if len(tournament.entrants) < 2:
            raise PlayerError("A tournament needs two players or more. Wait for others to join.")
        await _seed(tx, request, tournament)
        await lifecycle.advance_tournament(tx, request, tournament)


async def _seed(tx: Transaction, context: Context, tournament: Tournament) -> None:
    """Start it with the strongest first. Equals are seeded by lot."""
    strengths = await hooks.seeding(tx, tournament)
    seeded = sorted(
        tournament.entrants, key=lambda each: ([-known[each.user_id] for known in strengths], random.random())
    )
    tournament.start(seeded, context.now)


async def fire(tx: Transaction, context: Context, tournament: Tournament) -> None:
    """Do what has become due."""
    if tournament.stage is Stage.SIGN_UP and has_passed(tournament.deadline, context.now):
        if not tournament.starts_by_itself:
            tournament.close(Closure.LAPSED, context.now)
        elif len(tournament.entrants) < 2:
            tournament.miss_start(context.now)
        elif tournament.is_live and context.now > (tournament.starts_at or 0) + TOO_LATE:
            tournament.miss_start(context.now)  # the bot was down, and they have gone
            await announcements.tell_of_change(tx, tournament, context.now, ERASED)
        else:
            await _seed(tx, context, tournament)
    await lifecycle.advance_tournament(tx, context, tournament)


async def remove(request: Request, tournament_id: int, user_id: int) -> None:
    async with access.changing(request, tournament_id) as (tx, tournament):
        access.require_organiser(request, tournament)
        if not tournament.is_in(user_id):
            raise PlayerError("{player} is not in this tournament.", player=mention(user_id))
        await take_out(tx, request, tournament, user_id, for_good=True)


async def take_out(
    tx: Transaction, request: Request, tournament: Tournament, user_id: int, *, for_good: bool
) -> None:
    """Remove someone. They forfeit their running game, unless the asker plays in it and so resigns it."""
    entrant, match = tournament.entrant(user_id), await entries.running_game(tx, tournament, user_id)
    assert entrant
    tournament.intervene(InterventionKind.REMOVE, request.user_id, request.now, user_id)
    tournament.withdraw(entrant, request.now, for_good=for_good)
    await request.remember_actor(tx)
    await lifecycle.advance_tournament(tx, request, tournament)
    if match and (own_side := match.side_of(request.user_id)):
        await lifecycle.resign(tx, request, match, own_side)
    elif match and (side := match.side_of(user_id)):
        match.finish(side.other, Reason.REMOVED, request.now)
        await lifecycle.save_turn(tx, request, match)
    await _leave_knockout(tx, request, tournament.id)


async def stop_game(tx: Transaction, request: Request, match: Match) -> None:
    """Stop a game for a moderator. If it is a tournament's, its players get a new one."""
    require_not_own(request, match)
    if tournament := await tx.tournaments.get(match.tournament_id or 0):
        tournament.intervene(
            InterventionKind.STOP_GAME, request.user_id, request.now, match.seats[Side.X].user_id
        )
        await tx.tournaments.save(tournament)
    await lifecycle.call_off(tx, request, match)
    await _leave_knockout(tx, request, match.tournament_id or 0)


def require_not_own(request: Request, match: Match) -> None:
    if match.tournament_id and request.user_id in match.people:
        raise PlayerError("You cannot stop your own tournament game. Ask another moderator.")


async def _leave_knockout(tx: Transaction, request: Request, tournament_id: int) -> None:
    """Someone who has given up their place in a knockout must not go on to knock others out."""
    tournament = await tx.tournaments.get(tournament_id)
    if tournament and tournament.stage is Stage.RUNNING and tournament.is_still_in_knockout(request.user_id):
        await entries.withdraw(tx, request, tournament, request.user_id)


async def stop(request: Request, tournament_id: int, why: Closure) -> None:
    async with access.changing(request, tournament_id) as (tx, tournament):
        access.require_organiser(request, tournament)
        kind = InterventionKind.CANCEL if why is Closure.CANCELLED else InterventionKind.END_EARLY
        tournament.intervene(kind, request.user_id, request.now)
        await request.remember_actor(tx)
        await close(tx, request, tournament, why, by=request.user_id)


async def close(tx: Transaction, context: Context, tournament: Tournament, why: Closure, by: int = 0) -> None:
    """Its running games stop without a result. If the person who closes it plays in one, they resign that.

    That resignation scores in the table only if no other game was stopped. Otherwise the one opponent would
    get a point that their rivals had no chance of.
    """
    tournament.close(why, context.now)
    await tx.tournaments.save(tournament)
    for pairing in (stopped := tournament.undecided):
        match = await tx.matches.get(pairing.match_id or 0)
        if not (match and match.is_running):
            continue
        if by and (side := match.side_of(by)):
            await lifecycle.resign(tx, context, match, side)
            if len(stopped) == 1:
                lifecycle.enter_result(tournament, match, context.now)
        else:
            await lifecycle.call_off(tx, context, match)
    if why is Closure.ENDED_EARLY:
        tournament.void_unplayed_round()
    elif why.stage is Stage.CANCELLED:
        await announcements.tell_of_cancelling(tx, tournament, context.now, by)
    await lifecycle.settle_tournament(tx, tournament)
    await weekly.repeat(tx, tournament, context.now)
    await tx.tournaments.save(tournament)
