"""Recording a finished game in its players' results and ratings."""

from bot.model.chores import Chore, Task
from bot.model.leaderboard import ALL_TIME, NO_SERVER, RatedGame, Result, end_of, month_of
from bot.model.match import Match
from bot.model.match_state import Unrated
from bot.service import ladder, levels
from bot.service.context import Context
from bot.service.leaderboard import members
from bot.settings import ADAPTIVE
from bot.storage.database import Transaction
from uttt import Side

FEWEST_RATED_MOVES = 4  # two by each side


async def note_bars(tx: Transaction, match: Match) -> bool:
    """Let a rated game that is not over say whether a bar keeps it from counting. True if that is new."""
    if not (match.rated and match.server_id):
        return False
    before = match.unrated
    match.set_unrated(Unrated.BARRED if match.people & await tx.ledger.barred(match.server_id) else None)
    return match.unrated is not before


async def set_stakes(tx: Transaction, match: Match) -> None:
    """Give a new challenge its players' ratings, so that it can say what they stand to win."""
    await note_bars(tx, match)
    if not (match.rated and match.server_id) or match.unrated:
        return
    for side, seat in match.seats.items():
        if seat.user_id:
            rating = await tx.leaderboard.rating(match.server_id, ALL_TIME, seat.user_id)
            match.set_stake(side, rating.points)


def is_for_the_hall(match: Match) -> bool:
    """Whether it is a kind of game in which a win without help enters a server's hall of fame."""
    fixed_level = match.ai is not None and match.ai.level != ADAPTIVE
    return fixed_level and match.server_id is not None and match.rules == "standard" and not match.start_ply


async def record(tx: Transaction, context: Context, match: Match) -> None:
    under_way = match.position.ply >= FEWEST_RATED_MOVES
    if match.rated and match.server_id:
        if not under_way:
            match.set_unrated(Unrated.TOO_SHORT)
        elif match.people & await tx.ledger.barred(match.server_id):
            match.set_unrated(Unrated.BARRED)
        else:
            await _rate(tx, match, match.server_id, context.now)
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
                in_hall=is_for_the_hall(match) and unaided_level is not None and scored == 2,
            )
            await tx.leaderboard.add(result)
            if match.ai:
                match.suggest_level(
                    await ladder.suggestion(tx, context.settings, seat.user_id, match.ai.level)
                )
            if unaided_level == ADAPTIVE and under_way:
                player = await tx.people.player(seat.user_id)
                levels.adapt(player, scored)
                await tx.people.save(player)


async def _rate(tx: Transaction, match: Match, server_id: int, now: int) -> None:
    x_id, o_id = (match.seats[side].user_id or 0 for side in Side)
    month, scored = month_of(now), match.half_points(Side.X)
    if not await tx.ledger.has_games(server_id, month):
        await tx.chores.add(
            Chore(server_id=server_id, task=Task.CLOSE_MONTH, season=month, due_at=end_of(month))
        )
        await members.keep_checking(tx, server_id, now)
    await tx.ledger.add(
        RatedGame(
            match_id=match.id,
            server_id=server_id,
            month=month,
            ended_at=now,
            x_id=x_id,
            o_id=o_id,
            half_points=scored,
        )
    )
    monthly_x, monthly_o, x, o = [
        await tx.leaderboard.rating(server_id, season, user_id)
        for season in (month, ALL_TIME)
        for user_id in (x_id, o_id)
    ]
    monthly_x.play(monthly_o, scored)
    change = x.play(o, scored)
    await tx.leaderboard.save([monthly_x, monthly_o, x, o])
    await tx.leaderboard.extend_histories([x, o])
    match.set_rated(Side.X, change, await tx.leaderboard.ranked(x))
    match.set_rated(Side.O, -change, await tx.leaderboard.ranked(o))
