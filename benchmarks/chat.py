"""Games in a channel where people talk: how far a board gets from the bottom, and what following costs."""

import asyncio
import random
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.process import running_bot
from benchmarks.seats import Seats
from benchmarks.standin import Limits, StandIn
from benchmarks.taps import LATENCY, quiet

LINES = 3  # of chat between two moves
CROWD = 20  # games in one channel
THINKING = (2, 10)  # round trips before each tap
_USUAL_MOVES = 55  # only the progress bar goes by it


@dataclass
class Channel:
    games: int
    calls: int = 0
    rate_limited: int = 0
    boards_moved: int = 0
    boards_left: int = 0  # beyond one for each game
    depths: list[int] = field(default_factory=list)  # of the board after each move, where 1 is the bottom
    round_trips: list[float] = field(default_factory=list)  # from each tap to its board


async def chat(
    most: int | None, show: Callable[[str, int, int], None], latency: float = LATENCY
) -> list[Channel]:
    """Play one game in a channel, and then `CROWD` in another, to the end or for `most` moves each."""
    with TemporaryDirectory(prefix="uttt-bench-", dir=".") as folder:
        async with (
            StandIn(Limits(latency=latency)) as discord,
            running_bot(discord, Path(folder, "bench.db")),
        ):
            return [await _play(discord, games, most, show) for games in (1, CROWD)]


async def _play(
    discord: StandIn, count: int, most: int | None, show: Callable[[str, int, int], None]
) -> Channel:
    channel, latency = discord.people.add_channel(discord.people.add_guild()), discord.limits.latency
    games = [await Seats.between_people(discord, channel=channel) for _ in range(count)]
    await quiet(discord)
    found, first_call = Channel(count), len(discord.calls)

    async def play(game: Seats, luck: random.Random) -> None:
        while not game.over and game.moves != most:
            for _ in range(LINES):
                discord.people.say(channel)
            before = game.moves
            while game.moves == before:
                await asyncio.sleep(latency * luck.uniform(*THINKING))
                found.round_trips.append(await game.tap(luck) / latency)
            public = [message for message in channel.messages if not message.only_for]
            found.depths.append(public[::-1].index(await discord.until(lambda: game.board)) + 1)
            made = len(found.depths)
            show("playing", made, max(made, count * (most or _USUAL_MOVES)))

    await asyncio.gather(*(play(game, random.Random(number)) for number, game in enumerate(games)))
    await quiet(discord)
    calls = discord.calls[first_call:]
    found.calls, found.rate_limited = len(calls), sum(call.status == 429 for call in calls)
    found.boards_moved = sum(call.name == "send" for call in calls)
    found.boards_left = sum(bool(message.files) for message in channel.messages) - count
    return found
