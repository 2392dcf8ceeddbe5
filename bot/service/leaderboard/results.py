"""Recording a finished game in its players' results and ratings."""

from bot.model.leaderboard import ALL_TIME, NO_SERVER, Rating, Result, month_of
from bot.model.match import Match
from bot.service import levels
from bot.service.context import Context
from bot.service.leaderboard.ratings import rate
from bot.settings import ADAPTIVE
from bot.storage.database import Transaction
from uttt import Side

FEWEST_RATED_MOVES = 4  # two by each side


async def record(tx: Transaction, context: Context, match: Match) -> None:
    points: dict[Side, int] = {}
    under_way = match.position.ply >= FEWEST_RATED_MOVES
    if match.rated and under_way:
        await _rate(tx, match, month_of(context.now))
        for side, (before, after) in zip(Side, await _rate(tx, match, ALL_TIME), strict=True):
            points[side] = after
            match.set_rating_change(side, after - before)
    unaided_level = match.ai.level if match.ai and not match.ai.assisted else None
    for side, seat in match.seats.items():
        if seat.user_id:
            scored = match.half_points(side)
            result = Result(
                match_id=match.id,
                user_id=seat.user_id,
                server_id=match.server_id or NO_SERVER,
                opponent_id=match.seats[side.other].user_id,
                level=match.ai.level if match.ai else None,
                half_points=scored,
                points=points.get(side),
                in_hall=unaided_level not in (None, ADAPTIVE) and scored == 2 and match.rules == "standard",
            )
            await tx.leaderboard.add(result)
            if unaided_level == ADAPTIVE and under_way:
                player = await tx.people.player(seat.user_id)
                levels.adapt(player, scored)
                await tx.people.save(player)


async def _rate(tx: Transaction, match: Match, season: str) -> list[tuple[int, int]]:
    """Return X's and O's rating, each before and after the game."""
    server_id, user_ids = match.server_id or NO_SERVER, [match.seats[side].user_id or 0 for side in Side]
    ratings = [
        await tx.leaderboard.rating(server_id, season, user_id)
        or Rating(server_id=server_id, season=season, user_id=user_id)
        for user_id in user_ids
    ]
    rivalries = [await tx.leaderboard.rivalry(own, other) for own, other in (ratings, ratings[::-1])]
    before = [each.points for each in ratings]
    rate(ratings, rivalries, [match.half_points(side) for side in Side])
    for each, rivalry in zip(ratings, rivalries, strict=True):
        await tx.leaderboard.save(each, rivalry)
    return [(old, each.points) for old, each in zip(before, ratings, strict=True)]
