"""Leaderboards, the hall and a player's figures. Each looks at one server alone."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import takewhile
from math import ceil

from bot.errors import PlayerError
from bot.model.leaderboard import ALL_TIME, Rating, month_of
from bot.model.people import Person
from bot.service import levels
from bot.service.context import NamedUser, Request
from bot.storage.database import Transaction

PAGE_SIZE = 10
HALL = "hall"
THIS_MONTH = "month"


@dataclass(frozen=True)
class Ranked:
    place: int
    rating: Rating


@dataclass(frozen=True)
class Leaderboard:
    season: str  # ALL_TIME, HALL or a month
    months: list[str]  # this month, then earlier ones that have games
    names: dict[int, Person]
    page: int = 1
    pages: int = 1
    rows: list[Ranked] = field(default_factory=list)
    own: Ranked | None = None
    hall: dict[str, list[int]] = field(default_factory=dict)  # strongest level first


async def _ranked(tx: Transaction, rating: Rating) -> Ranked:
    return Ranked(
        1 + await tx.leaderboard.count(rating.server_id, rating.season, above=rating.points), rating
    )


async def leaderboard(request: Request, season: str, page: int) -> Leaderboard:
    server_id, this_month = request.origin.server_id, month_of(request.now)
    if server_id is None:
        raise PlayerError("Leaderboards belong to servers that have added the bot. `/stats` works here too.")
    season = this_month if season == THIS_MONTH else season
    async with request.db.read() as tx:
        months = list(dict.fromkeys([this_month, *await tx.leaderboard.months(server_id)]))
        if season == HALL:
            hall: dict[str, list[int]] = {name: [] for name in reversed(levels.ladder(request.settings))}
            for level, user_id in await tx.leaderboard.hall(server_id):
                hall.setdefault(level, []).append(user_id)
            names = await tx.people.names(server_id, {each for winners in hall.values() for each in winners})
            return Leaderboard(season, months, names, hall=hall)
        pages = max(1, ceil(await tx.leaderboard.count(server_id, season) / PAGE_SIZE))
        page = min(max(page, 1), pages)
        ratings = await tx.leaderboard.ranked(server_id, season, (page - 1) * PAGE_SIZE, PAGE_SIZE)
        own = await tx.leaderboard.rating(server_id, season, request.user_id)
        return Leaderboard(
            season,
            months,
            await tx.people.names(server_id, [rating.user_id for rating in ratings]),
            page,
            pages,
            [await _ranked(tx, rating) for rating in ratings],
            await _ranked(tx, own) if own else None,
        )


@dataclass(frozen=True)
class Stats:
    """A tally counts games by the half points scored: 2, 1 or 0."""

    user_id: int
    in_server: bool
    ranked: Ranked | None
    history: list[int]
    record: Counter[int]  # against people
    streak: tuple[int, int]  # half points, and how many games in a row
    rivals: dict[int, Counter[int]]  # most played first
    against_ai: dict[str, Counter[int]]
    theme: str


async def stats(request: Request, player: NamedUser | None) -> Stats:
    if player and player.is_bot:
        raise PlayerError("Bots have no figures. Leave `player` out to see how you do against the AI.")
    server_id, user_id = request.origin.scope, player.user_id if player else request.user_id
    if request.origin.server_id is None and user_id != request.user_id:
        raise PlayerError("Games outside servers are private. Ask them to use `/stats` themselves.")
    async with request.db.read() as tx:
        results = await tx.leaderboard.results(server_id, user_id)
        rating = await tx.leaderboard.rating(server_id, ALL_TIME, user_id)
        ranked = await _ranked(tx, rating) if rating else None
        theme = (await tx.people.player(request.user_id)).theme
    rivals: dict[int, Counter[int]] = defaultdict(Counter)
    against_ai: dict[str, Counter[int]] = {name: Counter() for name in levels.names(request.settings)}
    for result in results:
        if result.level:
            against_ai.setdefault(result.level, Counter())[result.half_points] += 1
        elif result.opponent_id and (request.origin.server_id or request.origin.alone):
            # Elsewhere the answer is public, and whom one plays in private is not.
            rivals[result.opponent_id][result.half_points] += 1
    scores = [result.half_points for result in results if result.level is None]
    run = list(takewhile(lambda scored: scored == scores[-1], reversed(scores)))
    return Stats(
        user_id,
        request.origin.server_id is not None,
        ranked,
        [result.points for result in results if result.points is not None],
        Counter(scores),
        (run[0] if run else 0, len(run)),
        dict(sorted(rivals.items(), key=lambda rival: -rival[1].total())),
        {level: tally for level, tally in against_ai.items() if tally},
        theme,
    )
