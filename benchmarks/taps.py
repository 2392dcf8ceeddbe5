"""Whole games over a slow wire: the calls that a tap costs, and the wait for its board."""

import asyncio
import random
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.process import running_bot
from benchmarks.seats import Seats
from benchmarks.standin import Limits, StandIn

LATENCY = 0.3  # seconds a call
PEOPLE = "people"
_USUAL_TAPS = 32  # in a game; only the progress bar goes by it


@dataclass
class Taps:
    calls: int = 0
    round_trips: list[float] = field(default_factory=list)  # from each tap to its board

    @classmethod
    def total(cls, games: list["Taps"]) -> "Taps":
        return cls(sum(game.calls for game in games), [wait for game in games for wait in game.round_trips])

    @property
    def calls_per_tap(self) -> float:
        return self.calls / len(self.round_trips)

    @property
    def median(self) -> float:
        return median(self.round_trips)


async def taps(
    most: int | None, show: Callable[[str, int, int], None], latency: float = LATENCY
) -> dict[str, Taps]:
    """Play a game between `PEOPLE` and one at each level of `/play`, to the end or for `most` taps each."""
    with TemporaryDirectory(prefix="uttt-bench-", dir=".") as folder:
        async with (
            StandIn(Limits(latency=latency)) as discord,
            running_bot(discord, Path(folder, "bench.db")),
        ):
            levels = _levels(discord)
            starting = [Seats.between_people(discord), *(Seats.against_ai(discord, each) for each in levels)]
            games = dict(zip([PEOPLE, *levels], await asyncio.gather(*starting), strict=True))
            found = {name: Taps() for name in games}
            await quiet(discord)
            first_call = len(discord.calls)
            # One tap at a time, so that no level waits for another's search.
            turn = asyncio.Lock()

            async def play(name: str) -> None:
                luck, waits = random.Random(name), found[name].round_trips
                while not games[name].over and len(waits) != most:
                    async with turn:
                        waits.append(await games[name].tap(luck) / latency)
                    made = sum(len(each.round_trips) for each in found.values())
                    show("tapping", made, max(made, len(games) * (most or _USUAL_TAPS)))
                    await asyncio.sleep(latency)  # the board has to reach the player, and the tap Discord

            await asyncio.gather(*map(play, games))
            await quiet(discord)
            for name, game in games.items():
                found[name].calls = sum(call.channel is game.channel for call in discord.calls[first_call:])
            return found


def _levels(discord: StandIn) -> list[str]:
    (play,) = (command for command in discord.state.commands if command["name"] == "play")
    (level,) = (option for option in play["options"] if option["name"] == "level")
    return [choice["value"] for choice in level["choices"] if choice["value"] != "solo"]


async def quiet(discord: StandIn) -> None:
    """Let the calls that follow a board arrive, so that each is counted with what caused it."""
    seen = None
    while seen != len(discord.calls):
        seen = len(discord.calls)
        await asyncio.sleep(4 * discord.limits.latency)
