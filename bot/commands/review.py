"""`/review`: the overview, stepping through, and playing on."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord
from discord import app_commands

from bot.runtime import options
from bot.runtime.clicks import click
from bot.runtime.failures import DISCORD_ERRORS
from bot.runtime.imports import imported
from bot.runtime.reply import Interaction, Reply, answering
from bot.service import choices, levels, starts, study
from bot.service.displays import Key
from bot.ui import review as panels
from bot.ui.panel import Panel
from uttt import Game
from uttt_ai.coach import Review


@app_commands.command(description="See where your last game, or a game record, was won and lost.")
@app_commands.describe(record=options.RECORD_HELP, file=options.FILE_HELP)
async def review(
    interaction: Interaction, record: str | None = None, file: discord.Attachment | None = None
) -> None:
    async with answering(interaction) as reply:
        await open_review(
            reply, await imported(record, file) or (await study.last_finished(reply.request)).game
        )


class _Screen:
    """The one private message of a review. Until it has been sent, `edit` is None."""

    def __init__(self, reply: Reply, edit: Callable[[Panel], Awaitable[object]] | None) -> None:
        self._reply, self._edit = reply, edit

    async def show(self, panel: Panel) -> None:
        if self._edit:
            await self._edit(panel)
        else:
            self._edit = (await self._reply.private(panel)).edit

    async def review_of(self, game: Game) -> Review:
        reply = self._reply

        async def report(share: float) -> None:
            with suppress(*DISCORD_ERRORS):
                await self.show(panels.progress(reply.speaker, share))

        verdicts = await study.cached_verdicts(reply.request, game)
        if verdicts is None:
            reply.costly()
            verdicts = await reply.bot.analyst.judge(reply.request.user_id, game, report)
            await study.cache_verdicts(reply.request, game, verdicts)
        return Review.of(game, verdicts)

    async def overview(self, game: Game) -> None:
        found, theme = await self.review_of(game), await choices.theme(self._reply.request)
        await self.show(await asyncio.to_thread(panels.overview, self._reply.speaker, game, found, theme))


@click("review")
async def open_review(reply: Reply, game: Game) -> None:
    await _Screen(reply, None).overview(game)


@click("overview")
async def back_to_overview(reply: Reply, game: Game) -> None:
    await _Screen(reply, reply.update).overview(game)


@click("step")
async def step(reply: Reply, game: Game, number: int, _button: str) -> None:
    found, theme = await _Screen(reply, reply.update).review_of(game), await choices.theme(reply.request)
    await reply.draw(panels.step, game, found, number, theme, levels.ladder(reply.bot.settings))


@click("playon")
async def play_on(reply: Reply, game: Game, number: int, level: str) -> None:
    reply.bot.thinker.require_room()
    match = await starts.play_on(reply.request, Game.from_moves(game.moves[:number], game.rules), level)
    await reply.bot.courier.post(Key.of(match), reply)
