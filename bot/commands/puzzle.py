"""`/puzzle`."""

from functools import partial

from discord import app_commands
from discord.app_commands import Choice

from bot.errors import PlayerError
from bot.i18n import N_
from bot.model.clock import DAY
from bot.model.puzzles import Mode
from bot.runtime import options
from bot.runtime.clicks import click
from bot.runtime.reply import Interaction, Reply, answering
from bot.service import puzzles
from bot.ui import words
from bot.ui.puzzles import TABLE_ROWS, puzzle_panel, streaks_panel
from uttt import PRESETS, Move

_TABLE = "table"


@app_commands.command(description="Find the forced win: a daily puzzle, or as many as you like.")
@app_commands.describe(mode="The daily puzzle is the default.", rules="The rules of an endless run.")
@app_commands.choices(
    mode=[
        Choice(name=N_("Today's puzzle"), value=Mode.DAILY.value),
        Choice(name=N_("An endless run, matched to you"), value=Mode.ENDLESS.value),
        Choice(name=N_("This server's streaks"), value=_TABLE),
    ],
    rules=[options.choice(name, partial(words.rules, chosen=rules)) for name, rules in PRESETS.items()],
)
async def puzzle(interaction: Interaction, mode: str | None = None, rules: str | None = None) -> None:
    async with answering(interaction) as reply:
        request = reply.request
        if mode == _TABLE:
            solvers, names = await puzzles.table(request, TABLE_ROWS)
            await reply.share(streaks_panel, solvers, names, request.user_id, request.now // DAY)
            return
        if mode == Mode.DAILY and rules not in (None, "standard"):
            raise PlayerError("The daily puzzle has standard rules. Other rules are for the endless run.")
        chosen = Mode(mode or (Mode.ENDLESS if rules else Mode.DAILY))
        await reply.draw(puzzle_panel, await puzzles.open_puzzle(request, chosen, rules))


@click("puzzle")
async def next_puzzle(reply: Reply, mode: Mode) -> None:
    await reply.draw(puzzle_panel, await puzzles.open_puzzle(reply.request, mode, None))


@click("ppick")
async def tap_board(reply: Reply, mode: Mode, revision: int, board: int) -> None:
    await reply.draw(puzzle_panel, await puzzles.current(reply.request, mode, revision), picked=board)


@click("pmove")
async def tap_cell(reply: Reply, mode: Mode, revision: int, move: Move) -> None:
    sitting = await puzzles.current(reply.request, mode, revision)
    tried = await reply.bot.analyst.run(reply.request.user_id, partial(puzzles.weigh, sitting, move))
    await reply.draw(puzzle_panel, await puzzles.record(reply.request, sitting, tried), tried=tried)


@click("pshow")
async def show_solution(reply: Reply, mode: Mode, revision: int) -> None:
    sitting = await puzzles.current(reply.request, mode, revision)
    line = await reply.bot.analyst.run(reply.request.user_id, partial(puzzles.winning_line, sitting))
    await reply.draw(puzzle_panel, await puzzles.record(reply.request, sitting, None), line=line)
