"""A player's figures: in a server, those of its games; elsewhere, those of all their games."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeVar

from bot.errors import PlayerError
from bot.features.leaderboard.model.ratings import ALL_TIME, Ranked
from bot.features.leaderboard.queries import Champions, Ledger, Ratings
from bot.features.leaderboard.service import members
from bot.model.people import ERASED, Person
from bot.service import levels
from bot.service.context import NamedUser, Request

K = TypeVar("K")
Record = Counter[int]  # games, by the half points scored: 2, 1 or 0


@dataclass(frozen=True)
class Standing:
    """Where someone stands in one server."""

    ranked: Ranked | None
    history: list[int]  # the rating after each game
    barred: bool
    away: bool


@dataclass(frozen=True)
class Stats:
    """`record`, `streak` and `rivals` count rated games in a server, and elsewhere all against people."""

    user_id: int
    standing: Standing | None  # None outside a server
    months_won: list[str]  # latest first
    tournaments_won: int
    record: Record
    streak: tuple[int, int]  # half points, and how many games in a row
    rivals: dict[int, Record]  # all erased people are one
    unrated: Record  # the other games against people
    against_ai: dict[str, Record]
    beaten: list[str]  # under standard rules
    adaptive: float  # the strength at which that level stands for them
    theme: str
    name: str | None
    names: dict[int, Person]  # of the rivals, in a server


async def stats_of(request: Request, player: NamedUser | None) -> Stats:
    if player and player.is_bot:
        raise PlayerError("Bots have no stats. Leave `player` out to see how you do against the AI.")
    server_id, user_id = request.origin.server_id, player.user_id if player else request.user_id
    if server_id is None and user_id != request.user_id:
        raise PlayerError("Games outside servers are private. Ask them to use `/stats` themselves.")
    standing = await _standing(request, server_id, user_id) if server_id else None
    async with request.db.read() as tx:
        against_people = await Ratings(tx).records_against_people(server_id, user_id)
        # Others read the answer in a server, and whom one plays casually there may be a secret.
        if server_id:
            counted = await Ledger(tx).records(server_id, user_id)
            streak = await Ledger(tx).streak(server_id, user_id)
        else:
            counted, streak = against_people, await Ratings(tx).streak_against_people(user_id)
        rivals = _by_opponent((max(who, ERASED), scored, count) for who, scored, count in counted)
        against_ai = _by_opponent(await Ratings(tx).records_against_ai(server_id, user_id))
        record: Record = sum(rivals.values(), Counter())
        return Stats(
            user_id,
            standing,
            await Champions(tx).months_won(server_id, user_id),
            await Champions(tx).tournaments_won(server_id, user_id),
            record,
            streak,
            rivals if server_id or request.origin.alone else {},
            sum(_by_opponent(against_people).values(), Counter[int]()) - record,
            {level: against_ai[level] for level in levels.names(request.settings) if level in against_ai}
            | against_ai,
            await tx.ladder.beaten(user_id, levels.names(request.settings), server_id=server_id),
            (await tx.people.player(user_id)).strength,
            (await tx.people.player(request.user_id)).theme,
            player.name if player else request.actor.display_name,
            await tx.people.names(request.origin.scope, rivals),
        )


async def _standing(request: Request, server_id: int, user_id: int) -> Standing:
    async with request.db.read() as tx:
        rating = await Ratings(tx).rating(server_id, ALL_TIME, user_id)
        if not rating.games:
            return Standing(None, [], barred=user_id in await Ledger(tx).barred(server_id), away=False)
        ranked = await Ratings(tx).ranked(rating)
        history = await Ratings(tx).history(server_id, user_id)
        away = bool(await Ratings(tx).away(server_id, [user_id]))
    if away and user_id == request.user_id:
        await members.note(request, server_id, [user_id], [user_id])
        away = False
    return Standing(ranked, history, barred=False, away=away)


def _by_opponent(counts: Iterable[tuple[K, int, int]]) -> dict[K, Record]:
    records: dict[K, Record] = defaultdict(Counter)
    for opponent, scored, count in counts:
        records[opponent][scored] += count
    return dict(records)
