"""A crowd that votes at once, in a channel's game against the AI."""

import asyncio
import random
import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.process import running_bot
from benchmarks.seats import TIMEOUT, buttons_for
from benchmarks.standin import Call, Limits, StandIn, checks
from benchmarks.taps import LATENCY
from bot.model.clock import SECOND
from bot.model.poll import REDRAW_EVERY

VOTERS, SECONDS = 200, 10


@dataclass(frozen=True)
class Election:
    voters: int
    acknowledged: int  # within Discord's three seconds
    slowest: float  # seconds from a tap until its acknowledgement had arrived
    counted: int  # as the board shows in the end
    redraws: int
    shortest_gap: float  # seconds between two redraws


async def votes(
    show: Callable[[str, int, int], None], voters: int = VOTERS, seconds: float = SECONDS
) -> Election:
    with TemporaryDirectory(prefix="uttt-bench-", dir=".") as folder:
        async with (
            StandIn(Limits(latency=LATENCY)) as discord,
            running_bot(discord, Path(folder, "bench.db")),
        ):
            people, luck = discord.people, random.Random(1)
            channel = people.add_channel(people.add_guild())
            people.slash(discord.state.new_id(), channel, "play", level="easy", side="o", vote="1m")
            board = await discord.until(
                lambda: next((each for each in channel.messages if buttons_for(each, "vote")), None), TIMEOUT
            )
            first_call, taps = len(discord.calls), []
            for number in range(voters):
                show("voting", number, voters)
                taps.append(
                    people.click(discord.state.new_id(), board, luck.choice(buttons_for(board, "vote")))
                )
                await asyncio.sleep(
                    taps[0].began + len(taps) * seconds / voters - asyncio.get_running_loop().time()
                )
            await asyncio.sleep(REDRAW_EVERY / SECOND + discord.limits.first_response / 2)
            calls = [call for call in discord.calls[first_call:] if call.status < 400]
            waits = [
                call.time - call.interaction.began
                for call in calls
                if call.name == "respond" and call.interaction
            ]
            redrawn = [call.time for call in calls if _is_redraw(call)]
            pictures = (part for part in checks.walk(board.components) if part["type"] == checks.GALLERY)
            counted = sum(map(int, re.findall(r"×(\d+)", next(pictures)["items"][0]["description"])))
            gaps = [later - earlier for earlier, later in pairwise(redrawn)]
            return Election(voters, len(waits), max(waits), counted, len(redrawn), min(gaps, default=seconds))


def _is_redraw(call: Call) -> bool:
    return call.name.startswith("edit") or (call.name == "respond" and "data" in call.body)
