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

MOVES = 400


async def day(moves: int, show: Callable[[str, int, int], None]) -> dict[str, float]:
    """Return the bot's peak size in MB after each part of the day. The first includes its compiler."""
    with (
        TemporaryDirectory(prefix="uttt-bench-", dir=".") as folder,
        patch.dict(os.environ, UTTT_CACHE_DIR=folder),
    ):
        show("compiling the AI", 0, 1)
        async with StandIn(Limits()) as discord, running_bot(discord, Path(folder, "bench.db")) as peak:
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
            return sizes | {"the AI's move under each preset": peak()}


async def _ask_for_picture(seats: Seats, action: str) -> None:
    board = seats.board
    assert board
    seats.discord.people.click(seats.mover, board, buttons_for(board, action)[0])
    before = len(messages := seats.channel.messages)
    await seats.discord.until(lambda: any(each.files for each in messages[before:]), TIMEOUT)
