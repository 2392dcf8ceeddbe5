"""A crowd in an arena, and taps while a large Swiss round is paired, under Discord's rate limits."""

import asyncio
import random
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.load import Progress
from benchmarks.process import running_bot
from benchmarks.seats import TIMEOUT, Seats, buttons_for, pad
from benchmarks.standin import Channel, Limits, Message, StandIn
from benchmarks.standin.payloads import name_of
from bot.ui import actions

LATENCY = 0.1  # seconds a call
ARENA_PLAYERS, SWISS_PLAYERS = 64, 128
ARENA_GAMES = 200
THINKING = 1.0, 3.0  # seconds a tap
TAPS_A_GAME = 4, 16  # then the mover resigns, so that games end far more often than between people
IDLE_TAPS = 30
BETWEEN_TAPS = 0.02  # seconds


@dataclass
class Event:
    """A tournament as its players see it."""

    discord: StandIn
    channel: Channel
    players: list[int]
    seen: set[Message] = field(default_factory=set)

    async def start(self, format_: str) -> None:
        people = self.discord.people
        people.slash(self.players[0], self.channel, "tournament", format=format_)
        poster = await self.discord.until(lambda: next(iter(self.channel.messages), None), TIMEOUT)
        for user_id in self.players:
            people.click(user_id, poster, buttons_for(poster, "tjoin")[0])
        await self.discord.until(lambda: f"**{len(self.players)} players:**" in poster.text, TIMEOUT)
        people.click(self.players[0], poster, buttons_for(poster, "tstart")[0])

    def new_boards(self) -> Iterator[tuple[Message, list[int]]]:
        """Yield each board whose players have been pinged since the last call, with its X and its O."""
        for call in self.discord.calls:
            if call.name == "send" and call.status == 200:
                ping = self.discord.state.messages[int(call.response["id"])]
                if ping not in self.seen and len(ping.pinged) == 2:
                    self.seen.add(ping)
                    board = self.discord.state.messages[int(ping.content.rpartition("/")[2])]
                    yield board, sorted(ping.pinged, key=lambda each: board.text.index(name_of(each)))

    async def next_boards(self) -> list[tuple[Message, list[int]]]:
        await asyncio.sleep(BETWEEN_TAPS)
        return await self.discord.until(lambda: list(self.new_boards()), TIMEOUT)

    async def resign(self, user_id: int, board: Message) -> None:
        match_id = int(next(iter(pad(board).values())).split(":")[2])
        asked = self.discord.people.click(user_id, board, actions.ASK_TO_RESIGN(match_id))
        question = await self.discord.until(lambda: asked.original, TIMEOUT)
        self.discord.people.click(user_id, question, actions.RESIGN(match_id))

    async def play(self, board: Message, players: list[int], luck: random.Random) -> None:
        moves = 0
        for _ in range(luck.randint(*TAPS_A_GAME)):
            await asyncio.sleep(luck.uniform(*THINKING))
            key, custom_id = luck.choice(sorted((before := pad(board)).items()))
            self.discord.people.click(players[moves % 2], board, custom_id)
            await self.discord.until(lambda: pad(board) != before, TIMEOUT)
            moves += len(key) == 2
        await self.resign(players[moves % 2], board)


@dataclass
class ArenaTimes:
    """Seconds."""

    seated: float = 0  # from the start until everyone has been pinged to a first board
    waits: list[float] = field(default_factory=list)  # from when both players were free, to their ping
    idle: list[float] = field(default_factory=list)  # from each player's own last game, to their ping
    threads: int = 0
    in_channel: int = 0


@dataclass
class SwissTimes:
    """Seconds from a tap in another server to its board, and until the whole round has been pinged."""

    idle_taps: list[float]
    busy_taps: list[float]
    seated: float


@asynccontextmanager
async def _event(players: int, latency: float) -> AsyncIterator[Event]:
    with TemporaryDirectory(prefix="uttt-bench-", dir=".") as folder:
        async with (
            StandIn(Limits(latency=latency)) as discord,
            running_bot(discord, Path(folder, "bench.db")),
        ):
            channel = discord.people.add_channel(discord.people.add_guild())
            yield Event(discord, channel, [discord.state.new_id() for _ in range(players)])


async def arena(games: int, show: Progress) -> ArenaTimes:
    """Play until so many games have begun after the first of each player."""
    found, luck, free_since = ArenaTimes(), random.Random(1), dict[int, float]()
    async with _event(ARENA_PLAYERS, LATENCY) as event:

        async def play(board: Message, players: list[int]) -> None:
            await event.play(board, players, random.Random(luck.random()))
            free_since.update(dict.fromkeys(players, time.monotonic()))

        await event.start("arena")
        began, playing = time.monotonic(), []
        while len(found.waits) < games:
            for board, players in await event.next_boards():
                now = time.monotonic()
                if since := [free_since.pop(each) for each in players if each in free_since]:
                    found.waits.append(now - max(since))
                    found.idle += [now - each for each in since]
                else:
                    found.seated = now - began
                playing.append(asyncio.create_task(play(board, players)))
            show("playing an arena", len(found.waits), max(games, len(found.waits)))
        for task in playing:
            task.cancel()
        await asyncio.wait(playing)
        await asyncio.sleep(10 * LATENCY)  # so that the last taps are answered before the bot stops
        found.threads = sum(each.parent_id is not None for each in event.discord.state.channels.values())
        found.in_channel = sum(not message.only_for for message in event.channel.messages)
    return found


async def swiss(show: Progress) -> SwissTimes:
    """Time the second round, which has scores and earlier opponents to reckon with."""
    async with _event(SWISS_PLAYERS, LATENCY) as event:
        await event.start("swiss")
        boards: list[tuple[Message, list[int]]] = []
        while len(boards) < SWISS_PLAYERS // 2:
            boards += await event.next_boards()
            show("playing a Swiss", len(boards), SWISS_PLAYERS // 2)
        (last, (loser, _)), *others = boards
        await asyncio.gather(*(event.resign(players[1], board) for board, players in others))
        await event.discord.until(lambda: not any(pad(board) for board, _ in others), TIMEOUT)
        luck = random.Random(2)
        games = [await Seats.between_people(event.discord) for _ in range(4)]

        async def tap() -> float:
            await asyncio.sleep(BETWEEN_TAPS)
            game = min((each for each in games if not each.over), key=lambda each: each.moves)
            return await game.tap(luck)

        idle_taps = [await tap() for _ in range(IDLE_TAPS)]
        await event.resign(loser, last)
        began, busy_taps, pinged = time.monotonic(), [], 0
        while pinged < SWISS_PLAYERS // 2:
            busy_taps.append(await tap())
            pinged += len(list(event.new_boards()))
        return SwissTimes(idle_taps, busy_taps, time.monotonic() - began)
