"""Whether a long history slows the bot down."""

import asyncio
import random
import sqlite3
import time
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks.crowd import seed_games
from benchmarks.load import Progress
from benchmarks.wire import Wire
from bot.client import Bot
from bot.features.leaderboard.service import recount
from bot.settings import Settings

RUNNING = 200
REPEATS, ASKERS = 5, 10
FIRST_GAME, FIRST_PLAYER = 1000, 10_000


class Clubs(NamedTuple):
    servers: int
    players: int  # in each
    months: int  # of one year, over which the games are spread


CLUBS = Clubs(100, 50, 1)  # the same people in both databases, so each has ten times the games

_COLUMNS = {
    "id": f"n + {FIRST_GAME}",
    "guild_id": "server",
    "server_id": "server",
    "x_id": "x",
    "o_id": "o",
    "status": "'finished'",
    "reason": "'resigned'",
    "winner": "'O'",
    "ended_at": "m.created_at",
    "due_at": "NULL",
    "deadline": "NULL",
    "notice_at": "NULL",
    "remind_at": "NULL",
}
_GAMES = f"""
    WITH RECURSIVE numbers(n) AS (SELECT :first UNION ALL SELECT n + 1 FROM numbers WHERE n + 1 < :last),
    seats(n, club, seat) AS (SELECT n, n % :servers, n / :servers FROM numbers),
    games(n, server, x, o) AS (
        SELECT n, (club + 1) << 22, {FIRST_PLAYER} + club * :players + seat % :players,
            {FIRST_PLAYER} + club * :players + (seat + 1 + seat / :players % (:players - 1)) % :players
        FROM seats
    )
"""


@dataclass(frozen=True)
class Times:
    """Milliseconds, through the real handlers."""

    start: float
    leaderboard: float
    stats: float


async def history(small: int, large: int, show: Progress) -> tuple[Times, Times]:
    with TemporaryDirectory(prefix="uttt-bench-", dir=".") as folder:
        settings = Settings(database=str(Path(folder, "bench.db")))
        bot = Bot(settings)
        await bot.db.open()
        await seed_games(bot.context(), range(RUNNING), random.Random(1))
        await bot.close()
        await store(settings, CLUBS, range(small), show)
        before = await measure(settings, CLUBS)
        await store(settings, CLUBS, range(small, large), show)
        return before, await measure(settings, CLUBS)


async def store(settings: Settings, clubs: Clubs, numbers: range, show: Progress) -> None:
    """Add finished rated games, and work out their ratings."""
    copy_games(settings.database, clubs, numbers, show)
    await rate(settings, clubs, show)


async def rate(settings: Settings, clubs: Clubs, show: Progress) -> None:
    bot, months = Bot(settings), [f"2025-{number + 1:02}" for number in range(clubs.months)]
    await bot.db.open()
    for club in range(clubs.servers):
        show("rating games", club, clubs.servers)
        async with bot.db.write(server_id := (club + 1) << 22) as tx:
            seasons = await recount.order(tx, bot.context(), server_id, months)
        for season in seasons:
            await recount.run(bot.context(), server_id, season)
    await bot.close()


def copy_games(database: str, clubs: Clubs, numbers: range, show: Progress) -> None:
    """They are written in bulk, as copies of the first running game."""
    with closing(sqlite3.connect(database)) as connection, connection:
        names = [row[1] for row in connection.execute("PRAGMA table_info(matches)")]
        values = ", ".join(_COLUMNS.get(name, f"m.{name}") for name in names)
        results = "INSERT INTO results (match_id, half_points, user_id, server_id, in_hall, opponent_id)"
        month = f"printf('2025-%02d', 1 + (n - {numbers.start}) * :months / {len(numbers)})"
        for first in numbers[::50_000]:
            show("storing games", first, numbers.stop)
            for statement in (
                f"INSERT INTO matches SELECT {values} FROM games, matches m WHERE m.id = 1",
                f"{results} SELECT n + {FIRST_GAME}, n % 3, x, server, 0, o FROM games",
                f"{results} SELECT n + {FIRST_GAME}, 2 - n % 3, o, server, 0, x FROM games",
                "INSERT INTO rated_games (match_id, half_points, server_id, ended_at, x_id, o_id, month, "
                f"voided) SELECT n + {FIRST_GAME}, n % 3, server, 0, x, o, {month}, 0 FROM games",
            ):
                span = {"first": first, "last": min(first + 50_000, numbers.stop)}
                connection.execute(f"{_GAMES} {statement}", span | clubs._asdict())
        connection.execute(
            "INSERT OR REPLACE INTO names "
            "SELECT server_id, user_id, user_id, user_id FROM results GROUP BY server_id, user_id"
        )


async def measure(settings: Settings, clubs: Clubs) -> Times:
    starts: list[float] = []
    commands: dict[str, list[float]] = {"leaderboard": [], "stats": []}
    for _ in range(REPEATS):
        began, bot = time.perf_counter(), Bot(settings)
        await (wire := Wire(bot)).connect()
        await bot.check_memberships({(club + 1) << 22 for club in range(CLUBS.servers)})
        starts.append(time.perf_counter() - began)
        answered: asyncio.Queue[int] = asyncio.Queue()
        wire.on_answer = answered.put_nowait
        for name, times in commands.items():
            for asker in range(ASKERS):
                player = asker * clubs.servers * clubs.players // ASKERS
                began = time.perf_counter()
                wire.command(FIRST_PLAYER + player, (player // clubs.players + 1) << 22, name)
                await answered.get()
                times.append(time.perf_counter() - began)
        await bot.close()
    return Times(*(1000 * median(times) for times in (starts, *commands.values())))
