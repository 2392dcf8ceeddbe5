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

from bot.cli.bench.crowd import seed_games
from bot.cli.bench.load import Progress
from bot.cli.bench.wire import Wire
from bot.client import Bot
from bot.settings import Settings

SERVERS, PLAYERS = 100, 50  # the same people in both databases, so each has ten times the games
RUNNING = 200
REPEATS = 5

_COLUMNS = {
    "id": "n + 1000",
    "guild_id": "server",
    "server_id": "server",
    "x_id": "x",
    "o_id": "o",
    "status": "'finished'",
    "due_at": "NULL",
    "deadline": "NULL",
    "notice_at": "NULL",
    "remind_at": "NULL",
}
_GAMES = f"""
    WITH RECURSIVE numbers(n) AS (SELECT :first UNION ALL SELECT n + 1 FROM numbers WHERE n + 1 < :last),
    seats(n, club, seat) AS (SELECT n, n % {SERVERS}, n / {SERVERS} FROM numbers),
    games(n, server, x, o) AS (
        SELECT n, (club + 1) << 22, 10000 + club * {PLAYERS} + seat % {PLAYERS},
            10000 + club * {PLAYERS} + (seat + 1 + seat / {PLAYERS} % {PLAYERS - 1}) % {PLAYERS} FROM seats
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
        _store(settings.database, 0, small, show)
        before = await _measure(settings)
        _store(settings.database, small, large, show)
        return before, await _measure(settings)


def _store(database: str, start: int, stop: int, show: Progress) -> None:
    """Finished rated games, written in bulk as copies of the first running one."""
    with closing(sqlite3.connect(database)) as connection, connection:
        names = [row[1] for row in connection.execute("PRAGMA table_info(matches)")]
        values = ", ".join(_COLUMNS.get(name, f"m.{name}") for name in names)
        for first in range(start, stop, 50_000):
            show("storing games", first, stop)
            span = {"first": first, "last": min(first + 50_000, stop)}
            connection.execute(
                f"{_GAMES} INSERT INTO matches SELECT {values} FROM games, matches m WHERE m.id = 1", span
            )
            for me, other, scored in (("x", "o", "n % 3"), ("o", "x", "2 - n % 3")):
                connection.execute(
                    f"{_GAMES} INSERT INTO results (match_id, half_points, user_id, server_id, in_hall, "
                    f"opponent_id, points) SELECT n + 1000, {scored}, {me}, server, 0, {other}, "
                    "1000 + n % 499 FROM games",
                    span,
                )
        everyone = "FROM results GROUP BY server_id, user_id"
        connection.execute(
            "INSERT OR REPLACE INTO ratings "
            "SELECT server_id, 'all', user_id, (max(points) - 1000) / 40.0 + 3, 1, "
            f"max(points), count(*), 0, 0 {everyone}"
        )
        connection.execute(
            f"INSERT OR REPLACE INTO names SELECT server_id, user_id, user_id, user_id {everyone}"
        )


async def _measure(settings: Settings) -> Times:
    starts: list[float] = []
    commands: dict[str, list[float]] = {"leaderboard": [], "stats": []}
    for _ in range(REPEATS):
        began, bot = time.perf_counter(), Bot(settings)
        await (wire := Wire(bot)).connect()
        await bot.check_memberships({(club + 1) << 22 for club in range(SERVERS)})
        starts.append(time.perf_counter() - began)
        answered: asyncio.Queue[int] = asyncio.Queue()
        wire.on_answer = answered.put_nowait
        for name, times in commands.items():
            for club in range(0, SERVERS, 10):
                began = time.perf_counter()
                wire.command(10000 + club * PLAYERS, (club + 1) << 22, name)
                await answered.get()
                times.append(time.perf_counter() - began)
        await bot.close()
    return Times(*(1000 * median(times) for times in (starts, *commands.values())))
