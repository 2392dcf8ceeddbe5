"""A restart that leaves every slow game due for a redraw: whether taps and a live game's ping get through."""

import asyncio
import math
import random
import sqlite3
import time
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.crowd import seed_games
from benchmarks.process import running_bot
from benchmarks.seats import Seats
from benchmarks.standin import Channel, Limits, Message, StandIn
from benchmarks.standin.checks import COMPONENTS_V2
from benchmarks.taps import LATENCY
from bot.client import Bot
from bot.settings import Settings

DOWNTIME_MINUTES = 11
WATCH = 20  # seconds after which the benchmark gives up on a board, the ping or the backlog
TAPPED_GAMES = 15
BETWEEN_TAPS = 4  # round trips
_DAY = 86_400_000
_SEED_BATCH = 250


@dataclass(frozen=True)
class Restart:
    """Times are in seconds, and infinite for what had not come after `WATCH`."""

    idle_tap: float  # the median
    busy_taps: list[float]
    ping: float
    redrawn: int
    watched: float
    megabytes: float


async def restart(games: int, show: Callable[[str, int, int], None], latency: float = LATENCY) -> Restart:
    luck = random.Random(1)
    with TemporaryDirectory(prefix="uttt-bench-", dir=".") as folder:
        database = Path(folder, "bench.db")
        await _seed(database, games, luck, show)
        async with StandIn(Limits(latency=latency)) as discord:
            waiting = _put_on_screen(discord, database)
            show("tapping while idle", 0, 1)
            async with running_bot(discord, database):
                # Only the bot can make buttons, so the games to be tapped start as any game does.
                clocks = ["15+10", *["1d"] * TAPPED_GAMES]
                started = await asyncio.gather(*(Seats.between_people(discord, each) for each in clocks))
                # The first tap only picks a board. Those that are compared both make a move.
                await asyncio.gather(*(seats.tap(luck) for seats in started))
                idle = await _tap_each(started, luck, latency, lambda: False)
            _age(database)
            show("tapping after the restart", 0, 1)
            async with running_bot(discord, database) as peak_megabytes:
                (live, *slow), connected = started, discord.gateway.identified[-1]

                def caught_up() -> bool:
                    return all(map(_redrawn, waiting))

                busy, ping = await asyncio.gather(
                    _tap_each(slow, luck, BETWEEN_TAPS * latency, caught_up), _ping(live, connected)
                )
                with suppress(TimeoutError):
                    await discord.until(caught_up, connected + WATCH - time.monotonic())
                redrawn, watched = sum(map(_redrawn, waiting)), time.monotonic() - connected
                return Restart(median(idle), busy, ping, redrawn, watched, peak_megabytes())


async def _seed(
    database: Path, games: int, luck: random.Random, show: Callable[[str, int, int], None]
) -> None:
    bot = Bot(Settings(database=str(database)))
    try:
        await bot.db.open()
        for first in range(0, games, _SEED_BATCH):
            show("starting games", first, games)
            await seed_games(bot.context(), range(first, min(first + _SEED_BATCH, games)), luck)
    finally:
        await bot.close()
    # Their movers have had their notices, so nothing is due for a day.
    _execute(
        database,
        f"""UPDATE matches SET clock = '1d', notice_at = NULL, remind_at = NULL,
        deadline = turn_at + {_DAY}, due_at = turn_at + {_DAY}""",
    )


def _put_on_screen(discord: StandIn, database: Path) -> list[Channel]:
    """Give each stored game its server, channel and message."""
    channels = []
    for guild_id, channel_id, message_id in _execute(
        database, "SELECT guild_id, channel_id, message_id FROM matches"
    ):
        if guild_id not in discord.state.guilds:
            discord.people.add_guild(guild_id)
        channels.append(channel := discord.people.add_channel(guild_id, channel_id))
        discord.state.add_message(Message(message_id, channel, flags=COMPONENTS_V2))
    return channels


def _age(database: Path) -> None:
    """Move the last heartbeat and the games' times back, as if the bot had been down since."""
    gap = DOWNTIME_MINUTES * 60_000
    times = "created_at", "turn_at", "deadline", "notice_at", "remind_at", "due_at"
    _execute(database, f"UPDATE shards SET alive_at = alive_at - {gap}")
    _execute(database, "UPDATE matches SET " + ", ".join(f"{name} = {name} - {gap}" for name in times))


def _execute(database: Path, sql: str) -> list[tuple[int, ...]]:
    with closing(sqlite3.connect(database)) as connection, connection:
        return connection.execute(sql).fetchall()


async def _ping(live: Seats, connected: float) -> float:
    """The seconds from the connection until a new message pings the mover."""

    def pings() -> list[float]:
        new = (each for each in live.channel.messages if each.id > last_id)
        return [each.changed_at - connected for each in new if live.mover in each.pinged]

    last_id = live.discord.state.new_id()
    with suppress(TimeoutError):
        return min(await live.discord.until(pings, WATCH))
    return math.inf


def _redrawn(channel: Channel) -> bool:
    """A redraw may be an edit or a new message."""
    return any(message.changed_at for message in channel.messages)


async def _tap_each(
    games: list[Seats], luck: random.Random, pause: float, enough: Callable[[], bool]
) -> list[float]:
    """Tap once in each game, and return the waits.

    The taps keep their pace however late the boards are. Otherwise the quick moments would be tapped most.
    """

    async def tap(seats: Seats) -> float:
        with suppress(TimeoutError):
            return await asyncio.wait_for(seats.tap(luck), WATCH)
        return math.inf

    taps: list[asyncio.Task[float]] = []
    for seats in games:
        await asyncio.sleep(pause)
        if taps and enough():
            break
        taps.append(asyncio.create_task(tap(seats)))
    return await asyncio.gather(*taps)
