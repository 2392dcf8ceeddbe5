"""A player's figures: in a server, those of its games; elsewhere, those of all their games."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import takewhile

from bot.errors import PlayerError
from bot.model.champions import Title
from bot.model.leaderboard import ALL_TIME, Ranked, Result
from bot.model.people import ERASED
from bot.service import levels
from bot.service.context import NamedUser, Request
from bot.service.leaderboard import members

Record = Counter[int]  # games, by the half points scored: 2, 1 or 0
Scores = list[tuple[int, int]]  # each game's opponent and half points, oldest first


@dataclass(frozen=True)
class Standing:
    """Where someone stands in one server."""

    ranked: Ranked | None
    opponents_needed: int
    history: list[int]
    barred: bool
    away: bool


@dataclass(frozen=True)
class Stats:
    """`record`, `streak` and `rivals` count rated games in a server, and elsewhere all against people."""

    user_id: int
    standing: Standing | None  # None outside a server
    titles: list[Title]
    record: Record
    streak: tuple[int, int]  # half points, and how many games in a row
    rivals: dict[int, Record]  # all erased people are one
    unrated: Record  # the other games against people
    against_ai: dict[str, Record]
    adaptive: float  # the strength at which that level stands for them
    theme: str


async def stats_of(request: Request, player: NamedUser | None) -> Stats:
    if player and player.is_bot:
        raise PlayerError("Bots have no stats. Leave `player` out to see how you do against the AI.")
    server_id, user_id = request.origin.server_id, player.user_id if player else request.user_id
    if server_id is None and user_id != request.user_id:
        raise PlayerError("Games outside servers are private. Ask them to use `/stats` themselves.")
    standing = await _standing(request, server_id, user_id) if server_id else None
    async with request.db.read() as tx:
        results = await tx.leaderboard.results(server_id, user_id)
        against_people = [
            (each.opponent_id or ERASED, each.half_points) for each in results if not each.level
        ]
        # Others read the answer in a server, and whom one plays casually there may be a secret.
        scores = await tx.ledger.scores(server_id, user_id) if server_id else against_people
        titles = await tx.champions.titles(server_id, user_id)
        adaptive = (await tx.people.player(user_id)).strength
        theme = (await tx.people.player(request.user_id)).theme
    record = Counter(scored for _, scored in scores)
    return Stats(
        user_id,
        standing,
        titles,
        record,
        _streak(scores),
        _rivals(scores) if server_id or request.origin.alone else {},
        Counter(scored for _, scored in against_people) - record,
        _against_ai(request, results),
        adaptive,
        theme,
    )


async def _standing(request: Request, server_id: int, user_id: int) -> Standing:
    async with request.db.read() as tx:
        rating = await tx.leaderboard.rating(server_id, ALL_TIME, user_id)
        if not rating.games:
            return Standing(None, 0, [], barred=user_id in await tx.ledger.barred(server_id), away=False)
        ranking = await tx.leaderboard.ranking(server_id, ALL_TIME)
        ranked = await tx.leaderboard.ranked(ranking, rating)
        history = await tx.leaderboard.history(server_id, user_id)
        away = bool(await tx.leaderboard.away(server_id, [user_id]))
    if away and user_id == request.user_id:
        await members.note(request, server_id, [user_id], [user_id])
        away = False
    return Standing(ranked, ranking.opponents_needed, history, barred=False, away=away)


def _streak(scores: Scores) -> tuple[int, int]:
    last = scores[-1][1] if scores else 0
    return last, len(list(takewhile(lambda game: game[1] == last, reversed(scores))))


def _rivals(scores: Scores) -> dict[int, Record]:
    rivals: dict[int, Record] = defaultdict(Counter)
    for opponent_id, scored in scores:
        rivals[max(opponent_id, ERASED)][scored] += 1
    return dict(rivals)


def _against_ai(request: Request, results: list[Result]) -> dict[str, Record]:
    records: dict[str, Record] = {name: Counter() for name in levels.names(request.settings)}
    for result in results:
        if result.level:
            records.setdefault(result.level, Counter())[result.half_points] += 1
    return {level: record for level, record in records.items() if record}
