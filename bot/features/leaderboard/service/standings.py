"""Leaderboards and the hall. Each looks at one server alone, and leaves out those who have left it."""

from dataclasses import dataclass, field
from math import ceil

from bot.errors import PlayerError
from bot.features.leaderboard.model.ratings import ALL_TIME, Ranked, month_of
from bot.features.leaderboard.queries import Champions, Ledger, Ratings
from bot.features.leaderboard.service import members, titles
from bot.model.people import Person
from bot.service import levels
from bot.service.context import Request

PAGE_SIZE = 10
HALL = "hall"
THIS_MONTH = "month"


@dataclass(frozen=True)
class Leaderboard:
    server_id: int
    season: str  # ALL_TIME, HALL or a month
    months: list[str]  # this month, then earlier ones that have games
    names: dict[int, Person]
    page: int = 1
    pages: int = 1
    rows: list[Ranked] = field(default_factory=list)
    own: Ranked | None = None
    barred: bool = False  # the asker
    champions: list[int] | None = None  # of a month that is over
    has_kept_title: bool = False  # one of those was crowned under an earlier rule
    hall: dict[str, list[int]] = field(default_factory=dict)  # strongest level first


async def leaderboard(request: Request, season: str, page: int) -> Leaderboard:
    server_id, this_month = request.origin.server_id, month_of(request.now)
    if server_id is None:
        raise PlayerError("Leaderboards belong to servers that have added the bot. `/stats` works here too.")
    season = this_month if season == THIS_MONTH else season
    await members.note(request, server_id, [request.user_id], [request.user_id])
    async with request.db.read() as tx:
        months = list(dict.fromkeys([this_month, *await Ratings(tx).months(server_id)]))
        if season == HALL:
            hall: dict[str, list[int]] = {name: [] for name in reversed(levels.ladder(request.settings))}
            for level, user_id in await Ratings(tx).hall(server_id):
                hall.setdefault(level, []).append(user_id)
            names = await tx.people.names(server_id, {each for winners in hall.values() for each in winners})
            return Leaderboard(server_id, season, months, names, hall=hall)
        pages = max(1, ceil(await Ratings(tx).size(server_id, season) / PAGE_SIZE))
        page = min(max(page, 1), pages)
        rows = await Ratings(tx).page(server_id, season, (page - 1) * PAGE_SIZE, PAGE_SIZE)
        own = await Ratings(tx).rating(server_id, season, request.user_id)
        is_over = season != ALL_TIME and await titles.is_closed(tx, request, server_id, season)
        champions = await Champions(tx).of_month(server_id, season) if is_over else None
        return Leaderboard(
            server_id,
            season,
            months,
            await tx.people.names(server_id, [*(row.rating.user_id for row in rows), *(champions or ())]),
            page,
            pages,
            rows,
            await Ratings(tx).ranked(own) if own.games else None,
            barred=not own.games and request.user_id in await Ledger(tx).barred(server_id),
            champions=champions,
            has_kept_title=bool(champions and await Champions(tx).kept(server_id, season) & set(champions)),
        )
