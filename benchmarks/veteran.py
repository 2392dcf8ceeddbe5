"""Whether one person's long history slows their own commands, and whether erasing it holds others up."""

import asyncio
import random
import sqlite3
import time
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks import history
from benchmarks.crowd import Crowd, SeatedGame, seed_games
from benchmarks.load import Progress
from benchmarks.wire import Wire
from bot.client import Bot
from bot.features.people.buttons import ERASE_MY_DATA
from bot.model.crosstable import Entrant, Pairing
from bot.model.formats import Arena
from bot.model.message import MessageState
from bot.model.people import Person
from bot.model.tournament import Stage, Tournament
from bot.service.games import lifecycle
from bot.settings import Settings

GAMES_A_TOURNAMENT = 10  # of the person's games in all, for each past tournament in the server
ARENA_PLAYERS, ARENA_GAMES = 32, 200
RUNNING, IDLE_MOVES = 200, 50
STARTS, REPEATS = 3, 8  # a person may ask for their stats only so often after one start
COMMANDS = ("help", "stats", "history")
SERVER_ID, VETERAN = 1 << 22, history.FIRST_PLAYER

# Every third game becomes one against the AI, in which the rival has no part.
_TO_THE_AI = (
    "DELETE FROM rated_games WHERE match_id % 3 = 0",
    f"DELETE FROM results WHERE match_id % 3 = 0 AND user_id != {VETERAN}",
    "UPDATE results SET level = 'easy', opponent_id = NULL, half_points = id % 3 WHERE match_id % 3 = 0",
    f"UPDATE matches SET kind = 'ai', level = 'easy', rated = 0, x_id = {VETERAN}, o_id = NULL "
    "WHERE id % 3 = 0 AND status = 'finished'",
)


@dataclass(frozen=True)
class Erasing:
    """Milliseconds. A move's time runs from its click to its new picture."""

    whole: float
    moves: list[float]
    idle_move: float


async def veteran(games: int, show: Progress) -> tuple[dict[str, float], dict[str, float], Erasing]:
    """Return each command's milliseconds with a tenth of the games and with all, and those of erasing."""
    times = []
    with TemporaryDirectory(prefix="uttt-bench-", dir=".") as folder:
        for count in (games // 10, games):
            settings = Settings(database=str(Path(folder, f"{count}.db")))
            tables = await _store(settings, count, show)
            times.append(await _time_commands(settings))
        show("erasing", 0, 1)
        return times[0], times[1], await _erase(settings, tables)


async def _store(settings: Settings, games: int, show: Progress) -> list[SeatedGame]:
    bot, clubs, luck = Bot(settings), history.Clubs(1, 2, months=12), random.Random(1)
    await bot.db.open()
    running = await seed_games(bot.context(), range(RUNNING), luck, longest=10)
    async with bot.db.write(SERVER_ID) as tx:
        await tx.people.remember(SERVER_ID, Person(VETERAN, "veteran", "veteran"))
    for number in range(arenas := games // GAMES_A_TOURNAMENT):
        show("storing tournaments", number, arenas)
        async with bot.db.write(SERVER_ID) as tx:
            await tx.tournaments.save(arena := _finished_arena(luck))
            await lifecycle.settle_tournament(tx, arena)
            await tx.tournaments.save(arena)
    await bot.close()
    history.copy_games(settings.database, clubs, range(games), show)
    with closing(sqlite3.connect(settings.database)) as connection, connection:
        for statement in _TO_THE_AI:
            connection.execute(statement)
    await history.rate(settings, clubs, show)
    return list(map(SeatedGame.of, running))


def _finished_arena(luck: random.Random) -> Tournament:
    """The veteran has played in every one."""
    seats = (luck.sample(range(ARENA_PLAYERS), 2) for _ in range(ARENA_GAMES))
    return Tournament(
        created_at=0,
        server_id=SERVER_ID,
        message=MessageState(language="en", guild_id=SERVER_ID, channel_id=SERVER_ID, id=1),
        organiser_id=VETERAN + 1,
        format=Arena(),
        stage=Stage.FINISHED,
        rules="standard",
        clock="5+5",
        rated=False,
        threads=False,
        entrants=[Entrant(VETERAN + number) for number in range(ARENA_PLAYERS)],
        pairings=[Pairing(1, x, o, match_id=1, half_points=[2, 0]) for x, o in seats],
    )


async def _time_commands(settings: Settings) -> dict[str, float]:
    times: dict[str, list[float]] = {name: [] for name in COMMANDS}
    for _ in range(STARTS):
        await (wire := Wire(bot := Bot(settings))).connect()
        answered: asyncio.Queue[int] = asyncio.Queue()
        wire.on_message = answered.put_nowait
        for name in COMMANDS * REPEATS:
            began = time.perf_counter()
            wire.command(VETERAN, SERVER_ID, name)
            await answered.get()
            times[name].append(1000 * (time.perf_counter() - began))
        await bot.close()
    return {name: median(each) for name, each in times.items()}


async def _erase(settings: Settings, tables: list[SeatedGame]) -> Erasing:
    await (wire := Wire(bot := Bot(settings))).connect()
    crowd, luck = Crowd(wire, random.Random(2)), random.Random(3)
    await crowd.play(iter(tables[:IDLE_MOVES]), 1)
    idle_move, panel_id = 1000 * median(crowd.to_picture), RUNNING + 1
    crowd.forget_times()

    async def forget() -> float:
        began = time.perf_counter()
        messages: asyncio.Queue[int] = asyncio.Queue()
        wire.on_message = messages.put_nowait
        wire.command(VETERAN, SERVER_ID, "forgetme")
        await messages.get()  # the file, or the question if the file filled a deferral in
        erased = crowd.watch(panel_id)
        wire.click(VETERAN, (SERVER_ID, SERVER_ID, panel_id), ERASE_MY_DATA(), [])
        if "is erased" not in str(answer := await erased):
            raise RuntimeError(f"the erasure failed: {answer}")
        return 1000 * (time.perf_counter() - began)

    # A move is under way at every moment, so whichever wait is longest is measured.
    forgetting = asyncio.create_task(forget())
    while not forgetting.done():
        await crowd.move(luck.choice([table for table in tables if not table.over]))
    await bot.close()
    return Erasing(await forgetting, [1000 * each for each in crowd.to_picture], idle_move)
