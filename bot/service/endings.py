"""Ending a match: its result, the ratings and its tournament change in the same transaction."""

from bot.model.clock import DAY
from bot.model.match import Kind, Match, Reason, Status
from bot.model.records import ALL_TIME, NO_SERVER, Rating, Result, month_of
from bot.service import levels, rating, rounds, turns
from bot.service.context import Context
from bot.settings import ADAPTIVE
from bot.storage.database import Transaction
from uttt import Side

FEWEST_RATED_MOVES = 4  # two by each side
KEEP_UNPLAYED = DAY  # long enough to notice repeated challenges


async def close_invitation(tx: Transaction, context: Context, match: Match, reason: Reason) -> None:
    turns.void_buttons(match, context.now)
    match.status, match.reason, match.ended_at = Status.UNPLAYED, reason, context.now
    match.deadline, match.post_at = context.now + KEEP_UNPLAYED, None
    await tx.matches.save(match)


async def resign(tx: Transaction, context: Context, match: Match, side: Side) -> None:
    if match.kind is Kind.SOLO:
        await finish(tx, context, match, None, Reason.CALLED_OFF)
    else:
        await finish(tx, context, match, side.other, Reason.RESIGNED)


async def finish(
    tx: Transaction, context: Context, match: Match, winner: Side | None, reason: Reason
) -> None:
    turns.void_buttons(match, context.now)
    match.status, match.winner, match.reason, match.ended_at = Status.FINISHED, winner, reason, context.now
    match.offer, match.wants_thread = None, False
    for_the_asking = match.kind is Kind.AI and reason is Reason.AGREED
    if not (match.kind is Kind.SOLO or reason is Reason.CALLED_OFF or match.start_ply or for_the_asking):
        await _record(tx, context, match)
    await tx.matches.unseat(match)
    await tx.matches.save(match)
    if match.tournament_id:
        await rounds.game_over(tx, context, match)


async def _record(tx: Transaction, context: Context, match: Match) -> None:
    points: dict[int, int] = {}
    under_way = match.position.ply >= FEWEST_RATED_MOVES
    if match.rated and under_way:
        await _rate(tx, match, month_of(context.now))
        points, (match.x_change, match.o_change) = await _rate(tx, match, ALL_TIME)
    for side in Side:
        if user_id := match.player(side):
            scored = match.half_points(side)
            honest = match.kind is Kind.AI and not match.assisted
            result = Result(
                match_id=match.id,
                user_id=user_id,
                server_id=match.server_id or NO_SERVER,
                opponent_id=match.player(side.other),
                level=match.level,
                half_points=scored,
                points=points.get(user_id),
                in_hall=honest and scored == 2 and match.rules == "standard" and match.level != ADAPTIVE,
            )
            await tx.records.add(result)
            if honest and match.level == ADAPTIVE and under_way:
                player = await tx.people.player(user_id)
                levels.adapt(player, scored)
                await tx.people.save(player)


async def _rate(tx: Transaction, match: Match, season: str) -> tuple[dict[int, int], list[int]]:
    """Returns the new ratings by player, and X's and O's change."""
    assert match.server_id and match.x_id and match.o_id
    ratings = [
        await tx.records.rating(match.server_id, season, user_id)
        or Rating(server_id=match.server_id, season=season, user_id=user_id)
        for user_id in (match.x_id, match.o_id)
    ]
    rivalries = [await tx.records.rivalry(own, other) for own, other in (ratings, ratings[::-1])]
    before = [each.points for each in ratings]
    rating.rate(ratings, rivalries, [match.half_points(side) for side in Side])
    for each, rivalry in zip(ratings, rivalries, strict=True):
        await tx.records.save(each, rivalry)
    changes = [each.points - old for each, old in zip(ratings, before, strict=True)]
    return {each.user_id: each.points for each in ratings}, changes
