"""`/analyze`: a private board for both sides. Its state is all in its buttons."""

from dataclasses import dataclass

import discord
from discord import app_commands

from bot.features.coach import buttons
from bot.features.coach.commands.records import read_option
from bot.features.coach.screens import analysis as panels
from bot.features.coach.searches import Analysis
from bot.features.coach.service import analysis
from bot.interactions import options
from bot.interactions.feature import Feature, command, handles
from bot.interactions.reply import Reply
from bot.jobs import in_thread
from bot.service import levels
from bot.ui.panel import Panel
from uttt import Game, Move
from uttt.record import Record


@dataclass
class AnalysisBoard(Feature):
    analysis: Analysis

    @command("Explore a position on a private board, with the best moves for either side.")
    @app_commands.describe(record=options.RECORD_HELP, file=options.FILE_HELP)
    async def analyze(
        self, reply: Reply, record: str | None = None, file: discord.Attachment | None = None
    ) -> None:
        reply.count_as_costly()
        given = await read_option(record, file)
        game = given.game if given else await analysis.empty_board(reply.request)
        await reply.private(await self._board(reply, game, len(game.moves), given=given))

    async def _board(
        self, reply: Reply, game: Game, ply: int, *, picked: int | None = None, given: Record | None = None
    ) -> Panel:
        request = reply.request
        best = await self.analysis.best_moves(request, analysis.up_to(game, ply), passing=given is None)
        theme, ladder = await request.theme(), levels.ladder(request.settings)
        return await in_thread(
            panels.board, reply.speaker, game, ply, best, theme, ladder, picked=picked, given=given
        )

    @handles(buttons.OPEN_ANALYSIS)
    async def open_analysis(self, reply: Reply, game: Game, ply: int) -> None:
        """In a message of its own, so that the review that it came from stays."""
        await reply.private(await self._board(reply, game, ply))

    @handles(buttons.ANALYSIS_STEP)
    async def step(self, reply: Reply, game: Game, ply: int, _tag: str) -> None:
        await reply.show(await self._board(reply, game, ply))

    @handles(buttons.ANALYSIS_BOARD)
    async def tap_board(self, reply: Reply, game: Game, ply: int, board: int) -> None:
        await reply.show(await self._board(reply, game, ply, picked=board))

    @handles(buttons.ANALYSIS_MOVE)
    async def tap_cell(self, reply: Reply, game: Game, ply: int, move: Move) -> None:
        await reply.show(await self._board(reply, analysis.with_move(game, ply, move), ply + 1))

    @handles(buttons.SHARE_POSITION)
    async def share(self, reply: Reply, game: Game) -> None:
        request = reply.request
        reply.count_as_costly()
        await analysis.require_sharing_here(request)
        await reply.publish(panels.shared, game, request.actor, await request.theme())
