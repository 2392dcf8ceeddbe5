"""Killing the bot at random moments, and checking after each kill that nothing seen was lost."""

import asyncio
import multiprocessing
import random
import sqlite3
import time
from contextlib import closing, suppress
from dataclasses import dataclass, field
from multiprocessing.connection import Connection
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.crowd import TIMEOUT, Crowd, SeatedGame, seed_games
from benchmarks.load import Progress
from benchmarks.wire import Wire
from bot.client import Bot
from bot.model.match_state import Kind, Status
from bot.model.shards import ShardSet
from bot.settings import Settings
from uttt_ai import warm_up

GAMES = 12
FOREVER = 1 << 62
LONGEST_LIFE = 0.6  # seconds of play
KILLED_EARLY = 0.1  # the share of lives that are cut short while starting
_PROMISES = {
    "a result is missing or counted twice": """SELECT id FROM matches m WHERE kind = 'people'
        AND (SELECT count(*) FROM results WHERE match_id = m.id) != 2 * (status = 'finished')""",
    "a rating disagrees with the results": """SELECT user_id FROM results r
        WHERE match_id IN (SELECT match_id FROM rated_games)
        GROUP BY user_id HAVING count(*) IS NOT
        (SELECT wins + draws + losses FROM ratings WHERE user_id = r.user_id AND season = 'all')""",
    "nothing will ever happen to a running game": """SELECT id FROM matches
        WHERE status = 'running' AND due_at IS NULL""",
}
_STUCK = "SELECT id FROM matches WHERE think_at IS NOT NULL OR shown < look"


@dataclass
class Kills:
    moves_seen: int = 0
    games_ended: int = 0
    faults: list[str] = field(default_factory=list)


def kills(count: int, show: Progress) -> Kills:
    # A fork server that has loaded the bot makes each life cheap.
    forks = "forkserver" in multiprocessing.get_all_start_methods()
    processes = multiprocessing.get_context("forkserver") if forks else multiprocessing.get_context("spawn")
    processes.set_forkserver_preload(["benchmarks.preload"])
    warm_up()
    luck, found, seen = random.Random(1), Kills(), dict[int, str]()
    with TemporaryDirectory(prefix="uttt-bench-", dir=".") as folder:
        database = str(Path(folder, "bench.db").absolute())
        for life in range(count + 1):
            show("killing", life, count)
            last = life == count
            news, sender = processes.Pipe(duplex=False)
            process = processes.Process(target=_live, args=(database, life, last, sender))
            process.start()
            sender.close()
            if not last:
                playing = life == 0 or luck.random() > KILLED_EARLY
                if playing:
                    news.poll(120)
                time.sleep(luck.uniform(0, LONGEST_LIFE if playing else 0.2))
                if not process.is_alive():
                    found.faults.append(f"life {life} ended by itself")
                process.kill()
            process.join()
            with news, suppress(EOFError):
                while True:
                    match_id, moves, over = news.recv()
                    seen[match_id] = moves
                    found.moves_seen += 1
                    found.games_ended += over
            found.faults += check(database, seen, recovered=last)
    return found


def check(database: str, seen: dict[int, str], *, recovered: bool) -> list[str]:
    """What is wrong with the database, given each game's moves as players last saw them."""
    promises = _PROMISES | ({"a game is stuck after a restart": _STUCK} if recovered else {})
    with closing(sqlite3.connect(database)) as connection:
        stored = dict(connection.execute("SELECT id, moves FROM matches"))
        faults = [
            f"a move is lost in game {key}"
            for key, moves in seen.items()
            if not stored.get(key, "").startswith(moves)
        ]
        faults += [
            f"{fault}: {row[0]}" for fault, query in promises.items() for row in connection.execute(query)
        ]
        return faults + [row[0] for row in connection.execute("PRAGMA quick_check") if row[0] != "ok"]


def _live(database: str, life: int, last: bool, news: Connection) -> None:
    asyncio.run(_serve(Bot(Settings(database=database, table_mb=1)), life, last, news))


async def _serve(bot: Bot, life: int, last: bool, news: Connection) -> None:
    await (wire := Wire(bot)).connect()
    luck, number = random.Random(life), life * 10_000
    crowd = Crowd(wire, luck)
    crowd.on_seen = lambda seen: news.send((seen.match_id, seen.moves, seen.over))
    while not last:
        async with bot.db.read() as tx:
            waiting = await tx.matches.due(FOREVER, ShardSet(), 1_000_000)
        running = [match for match in waiting if match.status is Status.RUNNING and match.kind is Kind.PEOPLE]
        number += 100
        running += await seed_games(
            bot.context(), range(number, number + GAMES - len(running)), luck, longest=70
        )
        await seed_games(bot.context(), range(number + GAMES, number + GAMES + 1), luck, level="easy")
        await crowd.play(map(SeatedGame.of, running), GAMES)
    async with asyncio.timeout(TIMEOUT):
        while await bot.messages.catch_up(ShardSet()) or bot.messages.count() or bot.ai_turns.jobs:  # noqa: ASYNC110
            await asyncio.sleep(0.05)
    await bot.close()
