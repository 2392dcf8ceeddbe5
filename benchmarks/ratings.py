"""Whether a large server's leaderboard stays quick, and what voiding its oldest game costs."""

import asyncio
import random
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks import history
from benchmarks.crowd import Crowd, SeatedGame, seed_games
from benchmarks.load import Progress
from benchmarks.wire import Wire
from bot.client import Bot
from bot.features.leaderboard.service import rulings
from bot.model.people import Person
from bot.service.context import Origin, Request
from bot.settings import Settings

GAMES_A_PLAYER = 40
SMALL = 50  # players in the server that is the baseline
RUNNING = 200
IDLE_MOVES = 50
SERVER_ID = 1 << 22


@dataclass(frozen=True)
class Voiding:
    """Milliseconds. A move's time runs from its click to its new picture."""

    alone: float
    among_moves: float
    moves: list[float]
    idle_move: float


async def ratings(games: int, show: Progress) -> tuple[history.Times, history.Times, Voiding]:
    """Return the times of a small server and of a large one, whose players have as many games each."""
    times = []
    with TemporaryDirectory(prefix="uttt-bench-", dir=".") as folder:
        for number, players in enumerate((SMALL, max(2, games // GAMES_A_PLAYER))):
            settings = Settings(database=str(Path(folder, f"{number}.db")))
            bot, clubs = Bot(settings), history.Clubs(1, players, months=12)
            await bot.db.open()
            running = await seed_games(bot.context(), range(RUNNING), random.Random(1), longest=10)
            await bot.close()
            await history.store(settings, clubs, range(players * GAMES_A_PLAYER), show)
            times.append(await history.measure(settings, clubs))
        show("voiding", 0, 1)
        return times[0], times[1], await _void(settings, list(map(SeatedGame.of, running)))


async def _void(settings: Settings, tables: list[SeatedGame]) -> Voiding:
    bot = Bot(settings)
    await (wire := Wire(bot)).connect()
    crowd = Crowd(wire, random.Random(2))
    origin = Origin(channel_id=SERVER_ID, guild_id=SERVER_ID, server_id=SERVER_ID)
    request = Request(**vars(bot.context()), actor=Person(2, "", ""), origin=origin, moderator=True)

    async def set_voided(voided: bool) -> float:
        began = time.perf_counter()
        await rulings.set_voided(request, history.FIRST_GAME, voided=voided)
        return 1000 * (time.perf_counter() - began)

    await crowd.play(iter(tables[:IDLE_MOVES]), 1)
    idle_move, alone = 1000 * median(crowd.to_picture), await set_voided(True)
    await set_voided(False)
    crowd.forget_times()
    voiding, luck = asyncio.create_task(set_voided(True)), random.Random(3)
    # A move is under way at every moment, so whichever wait is longest is measured.
    while not voiding.done():
        await crowd.move(luck.choice([table for table in tables if not table.over]))
    await bot.close()
    return Voiding(alone, await voiding, [1000 * each for each in crowd.to_picture], idle_move)
