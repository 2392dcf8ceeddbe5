"""`/review`: the story of a game, stepping through it, retrying its mistakes, and playing on."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

import discord
from discord import app_commands

from bot.delivery.failures import DISCORD_ERRORS
from bot.delivery.responder import Edit
from bot.features.coach import buttons
from bot.features.coach.commands.records import read_option
from bot.features.coach.screens import retry
from bot.features.coach.screens import review as panels
from bot.features.coach.searches import Analysis
from bot.features.coach.service import history, review
from bot.features.coach.service.review import Story
from bot.interactions import options
from bot.interactions.feature import Feature, command, handles
from bot.interactions.reply import Reply
from bot.jobs import in_thread
from bot.model.past_game import PastGame
from bot.service import levels
from bot.service.games import starts
from bot.ui import actions
from uttt import Game, Move
from uttt.record import Record


@dataclass
class Reviews(Feature):
    analysis: Analysis

    @command("See where your last game, or a game record, was won and lost.")
    @app_commands.describe(record=options.RECORD_HELP, file=options.FILE_HELP)
    async def review(
        self, reply: Reply, record: str | None = None, file: discord.Attachment | None = None
    ) -> None:
        if record or file:
            reply.count_as_costly()
        given = await read_option(record, file)
        past = await history.given_or_last(reply.request, given)
        await self._overview(reply, past, reply.one_private_message(), given)

    @asynccontextmanager
    async def _story(
        self, reply: Reply, past: PastGame, show: Edit, *, is_charged: bool = False
    ) -> AsyncIterator[Story]:
        async def report(done: float) -> None:
            if not (done or is_charged):
                reply.count_as_costly()
            with suppress(*DISCORD_ERRORS):
                await show(panels.progress(reply.speaker, done))

        match = await history.match_of(reply.request, past)
        async with self.analysis.review(
            reply.request, past, match.start_ply if match else 0, report
        ) as found:
            yield await review.story(reply.request, past, found, match)

    async def _overview(self, reply: Reply, past: PastGame, show: Edit, given: Record | None = None) -> None:
        async with self._story(reply, past, show, is_charged=given is not None) as story:
            await show(await in_thread(panels.overview, reply.speaker, story, given))

    @handles(actions.OPEN_REVIEW)
    async def open_review(self, reply: Reply, past: PastGame) -> None:
        await self._overview(reply, past, reply.one_private_message())

    @handles(buttons.REVIEW_OVERVIEW)
    async def back_to_overview(self, reply: Reply, past: PastGame) -> None:
        await self._overview(reply, past, reply.update)

    @handles(buttons.REVIEW_STEP)
    async def step(self, reply: Reply, past: PastGame, number: int, _tag: str) -> None:
        async with self._story(reply, past, reply.update) as story:
            await reply.draw(panels.step, story, number, levels.ladder(reply.request.settings))

    @handles(buttons.RETRY)
    async def retry(self, reply: Reply, past: PastGame, number: int, board: int) -> None:
        async with self._story(reply, past, reply.update) as story:
            await reply.draw(retry.task, story, story.mistake(number), board)

    @handles(buttons.RETRY_MOVE)
    async def try_move(self, reply: Reply, past: PastGame, number: int, move: Move) -> None:
        async with self._story(reply, past, reply.update) as story:
            tried = await self.analysis.retry(reply.request, past.game, story.mistake(number), move)
            await reply.draw(retry.verdict, story, tried)

    @handles(buttons.RETRY_ANSWER)
    async def show_answer(self, reply: Reply, past: PastGame, number: int) -> None:
        async with self._story(reply, past, reply.update) as story:
            await reply.draw(retry.answer, story, story.mistake(number))

    @handles(buttons.PLAY_ON)
    async def play_on(self, reply: Reply, game: Game, ply: int, level: str) -> None:
        await self.core.messages.post((await starts.play_on(reply.request, game, ply, level)).key, reply)
