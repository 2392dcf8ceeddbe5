"""`/learn`. A lesson's state is all in its buttons."""

from discord import app_commands

from bot.runtime.clicks import click
from bot.runtime.reply import Interaction, Reply, answering
from bot.service import choices, lessons
from bot.ui import lessons as panels
from uttt import Move


@app_commands.command(description="Learn the game in two minutes, by playing.")
async def learn(interaction: Interaction) -> None:
    async with answering(interaction) as reply:
        await open_lesson(reply, 0)
        await lessons.is_first_visit(reply.request)  # there is no need to offer it now


@click("lesson")
async def open_lesson(reply: Reply, step: int) -> None:
    await tap_board(reply, step, 0)


@click("lpick")
async def tap_board(reply: Reply, step: int, board: int) -> None:
    await reply.draw(panels.task, step, await choices.theme(reply.request), board)


@click("lmove")
async def tap_cell(reply: Reply, step: int, move: Move) -> None:
    theme = await choices.theme(reply.request)
    if move == lessons.LESSONS[step].answer:
        await reply.draw(panels.done, step, theme)
    else:
        await reply.draw(panels.task, step, theme, None, move)
