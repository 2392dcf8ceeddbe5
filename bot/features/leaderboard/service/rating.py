"""What the leaderboard does as games begin and end, and as people enter tournaments."""

from bot.errors import PlayerError
from bot.features.leaderboard.model.ratings import ALL_TIME, RatedGame, Task, end_of, month_of
from bot.features.leaderboard.queries import Ledger, Ratings
from bot.features.leaderboard.service import members
from bot.model.match import MIN_RATED_MOVES, Match
from bot.model.match_state import Unrated
from bot.model.tournament import Tournament
from bot.service import hooks
from bot.storage.database import Transaction
from uttt import Side


async def note_bars(tx: Transaction, match: Match) -> bool:
    """Let a rated game that is not over say whether a bar keeps it from counting. True if that is new."""
    if not (match.rated and match.server_id):
        return False
    before = match.unrated
    match.set_unrated(Unrated.BARRED if match.people & await Ledger(tx).barred(match.server_id) else None)
    return match.unrated is not before


@hooks.game_begins.listen
async def _game_begins(tx: Transaction, match: Match) -> None:
    await note_bars(tx, match)


@hooks.entering.listen
async def _refuse_if_barred(tx: Transaction, tournament: Tournament, user_id: int) -> None:
    if tournament.rated and user_id in await Ledger(tx).barred(tournament.lock):
        raise PlayerError(
            "A moderator has barred you from this server's leaderboard, "
            "so you cannot enter a rated tournament."
        )


@hooks.seeding.listen
async def _ratings_of_entrants(tx: Transaction, tournament: Tournament) -> dict[int, float]:
    return await Ratings(tx).points_of(tournament.lock, tournament.people)


@hooks.challenge_made.listen
async def _set_stakes(tx: Transaction, match: Match) -> None:
    """Give a new challenge its players' ratings, so that it can say what they stand to win."""
    await note_bars(tx, match)
    if not (match.rated and match.server_id) or match.unrated:
        return
    for side, seat in match.seats.items():
        if seat.user_id:
            rating = await Ratings(tx).rating(match.server_id, ALL_TIME, seat.user_id)
            match.set_stake(side, rating.points)


@hooks.head_to_head.listen
async def _score_between(tx: Transaction, match: Match) -> dict[Side, int]:
    x_id, o_id = (match.seats[side].user_id or 0 for side in Side)
    games, scored = await Ledger(tx).between(match.server_id or 0, x_id, o_id, match.end and match.end.at)
    return {Side.X: scored, Side.O: 2 * games - scored}


@hooks.result_recorded.listen
async def _rate_if_it_counts(tx: Transaction, match: Match) -> None:
    if not (match.rated and match.server_id and match.end):
        return
    if match.position.ply < MIN_RATED_MOVES:
        match.set_unrated(Unrated.TOO_SHORT)
    elif match.people & await Ledger(tx).barred(match.server_id):
        match.set_unrated(Unrated.BARRED)
    else:
        await _rate(tx, match, match.server_id, match.end.at)


async def _rate(tx: Transaction, match: Match, server_id: int, now: int) -> None:
    x_id, o_id = (match.seats[side].user_id or 0 for side in Side)
    month, scored = month_of(now), match.half_points(Side.X)
    if not await Ledger(tx).has_games(server_id, month):
        await tx.chores.add(Task.CLOSE_MONTH.chore(server_id, end_of(month), month))
        await members.keep_checking(tx, server_id, now)
    await Ledger(tx).add(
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
        await Ratings(tx).rating(server_id, season, user_id)
        for season in (month, ALL_TIME)
        for user_id in (x_id, o_id)
    ]
    monthly_x.play(monthly_o, scored)
    change = x.play(o, scored)
    await Ratings(tx).save([monthly_x, monthly_o, x, o])
    await Ratings(tx).extend_histories([x, o])
    for side, rating, gained in ((Side.X, x, change), (Side.O, o, -change)):
        match.set_rated(side, gained, rating.points, (await Ratings(tx).ranked(rating)).place)
