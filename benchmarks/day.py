"""A small server's day, from a first start: how much memory its host needs."""

import os
import random
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from benchmarks.process import running_bot
from benchmarks.seats import TIMEOUT, Seats, buttons_for
from benchmarks.standin import Limits, StandIn
from bot.ui import actions
from uttt import PRESETS
from uttt_ai.kernel.cache import KERNEL

MOVES = 400


async def day(moves: int, show: Callable[[str, int, int], None]) -> dict[str, float]:
    """Return the bot's peak size in MB after each part of the day. A start includes its compiler."""
    with (
        TemporaryDirectory(prefix="uttt-bench-", dir=".") as folder,
        patch.dict(os.environ, UTTT_CACHE_DIR=folder),
    ):
        database = Path(folder, "bench.db")
        show("compiling the AI", 0, 1)
        async with StandIn(Limits()) as discord, running_bot(discord, database) as peak:
            sizes, luck, made = {"a first start": peak()}, random.Random(1), 0
            while True:
                seats = await Seats.between_people(discord)
                while not seats.over:
                    show("moving", min(made + seats.moves, moves), moves)
                    await seats.tap(luck)
                if (made := made + seats.moves) >= moves:
                    break
            sizes[f"{made} moves"] = peak()
            for part, action in (("a review", actions.OPEN_REVIEW), ("a replay", actions.REPLAY)):
                await _ask_for_picture(seats, action.name)
                sizes[part] = peak()
            for rules in PRESETS:
                seats = await Seats.against_ai(discord, "easy", rules=rules)
                await _ask_for_picture(seats, actions.HINT_FROM_BOARD.name)
            sizes["a hint under each preset"] = peak()
            for rules in PRESETS:
                seats = await Seats.against_ai(discord, "max", rules=rules)
                while not seats.moves:
                    await seats.tap(luck)
            sizes["the AI's move under each preset"] = peak()
        show("compiling the AI for a damaged cache", 0, 1)
        _garble(Path(folder))
        sizes["a start with a damaged cache"] = await _start_again(database)
        show("compiling the AI for another processor", 0, 1)
        with patch.dict(os.environ, NUMBA_CPU_NAME="generic"):  # which the cache was not made for
            sizes["a start on another processor"] = await _start_again(database)
        return sizes


def _garble(cache: Path) -> None:
    """Overwrite some machine code in each kernel. The files keep their sizes, and the marker stays."""
    for kernel in cache.rglob(f"*{KERNEL}"):
        with kernel.open("r+b") as file:
            file.seek(1000)
            file.write(bytes(1000))


async def _start_again(database: Path) -> float:
    """Return the peak size until the AI has made a move."""
    async with StandIn(Limits()) as discord, running_bot(discord, database) as peak:
        await Seats.against_ai(discord, "easy", side="o")
        return peak()


async def _ask_for_picture(seats: Seats, action: str) -> None:
    board = seats.board
    assert board
    seats.discord.people.click(seats.mover, board, buttons_for(board, action)[0])
    before = len(messages := seats.channel.messages)
    await seats.discord.until(lambda: any(each.files for each in messages[before:]), TIMEOUT)
