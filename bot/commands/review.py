"""`/review`: the overview, stepping through, and playing on."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass

import discord
from discord import app_commands

from bot.delivery.failures import DISCORD_ERRORS
from bot.delivery.responder import Edit
from bot.delivery.sync import MessageSync
from bot.interactions import options
from bot.interactions.cooldown import Cooldown
from bot.interactions.feature import Feature, command, handles
from bot.interactions.records import read_option
from bot.interactions.reply import Reply
from bot.service import levels
from bot.service.games import starts
from bot.service.learning import study
from bot.service.people import preferences
from bot.ui import actions
from bot.ui import review as panels
from bot.workers.analysis import Analysis
from uttt import Game
from uttt_ai.coach import Review, Verdict


@dataclass
class Reviews(Feature):
    messages: MessageSync
    analysis: Analysis
    cooldown: Cooldown

    @command("See where your last game, or a game record, was won and lost.")
    @app_commands.describe(record=options.RECORD_HELP, file=options.FILE_HELP)
    async def review(
        self, reply: Reply, record: str | None = None, file: discord.Attachment | None = None
    ) -> None:
        await self.open_review(
            reply, await read_option(record, file) or (await study.last_finished(reply.request)).game
        )

    async def _review_of(self, reply: Reply, game: Game, show: Edit) -> Review:
        async def report(fraction: float) -> None:
            with suppress(*DISCORD_ERRORS):
                await show(panels.progress(reply.speaker, fraction))

        async def judge() -> list[Verdict]:
            self.cooldown.charge(reply.request)
            return await self.analysis.judge(reply.request.user_id, game, report)

        return await study.review(reply.request, game, judge)

    async def _overview(self, reply: Reply, game: Game, show: Edit) -> None:
        found, theme = await self._review_of(reply, game, show), await preferences.theme(reply.request)
        await show(await asyncio.to_thread(panels.overview, reply.speaker, game, found, theme))

    @handles(actions.OPEN_REVIEW)
    async def open_review(self, reply: Reply, game: Game) -> None:
        await self._overview(reply, game, reply.one_private_message())

    @handles(actions.REVIEW_OVERVIEW)
    async def back_to_overview(self, reply: Reply, game: Game) -> None:
        await self._overview(reply, game, reply.update)

    @handles(actions.REVIEW_STEP)
    async def step(self, reply: Reply, game: Game, ply: int, _tag: str) -> None:
        found, theme = (
            await self._review_of(reply, game, reply.update),
            await preferences.theme(reply.request),
        )
        await reply.draw(panels.step, game, found, ply, theme, levels.ladder(reply.request.settings))

    @handles(actions.PLAY_ON)
    async def play_on(self, reply: Reply, game: Game, ply: int, level: str) -> None:
        await self.messages.post((await starts.play_on(reply.request, game, ply, level)).key, reply)
