"""`/hint`, `/replay`, `/history`, and exporting a game."""

import asyncio
from dataclasses import dataclass
from functools import partial

import discord
from discord import app_commands

from bot.errors import PlayerError
from bot.interactions import options
from bot.interactions.cooldown import Cooldown
from bot.interactions.feature import Feature, command, handles
from bot.interactions.records import read_option
from bot.interactions.reply import Reply
from bot.model.match import Match
from bot.model.people import DEFAULT_THEME, TEXT_THEME
from bot.service.games import fair_play, lookup
from bot.service.learning import study
from bot.service.people import preferences
from bot.ui import actions
from bot.ui import study as panels
from bot.workers.analysis import Analysis
from rendering import render_replay
from uttt import Game


@dataclass
class Study(Feature):
    analysis: Analysis
    cooldown: Cooldown

    @command("Get a good move and the reason for it, in a casual game or against the AI.")
    async def hint(self, reply: Reply) -> None:
        if match := await reply.choose_game(await lookup.to_move_here(reply.request), actions.HINT):
            await self.give_hint(reply, match.id)

    @handles(actions.HINT)
    async def give_hint(self, reply: Reply, match_id: int) -> None:
        self.cooldown.charge(reply.request)
        match = await study.hint_for(reply.request, match_id)
        found = await self.analysis.hint(reply.request.user_id, match.position)
        await fair_play.note_help(reply.request, match.game, match.id)  # only now: a refusal is no help
        await reply.draw(panels.hint_panel, match, found, await preferences.theme(reply.request))

    @command("Share your last game, or a game record, as an animation.")
    @app_commands.describe(record=options.RECORD_HELP, file=options.FILE_HELP)
    async def replay(
        self, reply: Reply, record: str | None = None, file: discord.Attachment | None = None
    ) -> None:
        match: Match | None = None
        if (game := await read_option(record, file)) is None:
            match = await study.last_finished(reply.request)
            game = match.game
        # Whom someone played elsewhere is not this channel's business.
        here = match if match and match.lock == reply.request.origin.lock else None
        await reply.publish(panels.replay_panel, game, await self._animate(reply, game), here)

    @handles(actions.REPLAY)
    async def replay_privately(self, reply: Reply, game: Game) -> None:
        await reply.private(panels.replay_panel(reply.speaker, game, await self._animate(reply, game), None))

    async def _animate(self, reply: Reply, game: Game) -> bytes:
        self.cooldown.charge(reply.request)
        theme = await preferences.theme(reply.request)
        draw = partial(render_replay, game, theme=DEFAULT_THEME if theme == TEXT_THEME else theme)
        gif = await self.analysis.run(reply.request.user_id, draw)
        if len(gif) > reply.interaction.filesize_limit:
            raise PlayerError(
                "This replay is larger than Discord allows here. `/review` steps through the game."
            )
        return gif

    @handles(actions.EXPORT)
    async def export(self, reply: Reply, game: Game, ending: str) -> None:
        await reply.private(panels.record_panel(reply.speaker, game, ending))

    @command("Page through your games, to review, replay or export one.")
    async def history(self, reply: Reply) -> None:
        await self.turn_page(reply, 1)

    @handles(actions.HISTORY_PAGE)
    async def turn_page(self, reply: Reply, page: int) -> None:
        await reply.draw(
            panels.history_panel, await study.history(reply.request, page), reply.request.user_id
        )

    @handles(actions.OPEN_PAST_GAME)
    async def open_past_game(self, reply: Reply, match_id: int) -> None:
        match, theme = await study.past_game(reply.request, match_id), await preferences.theme(reply.request)
        await reply.private(await asyncio.to_thread(panels.past_game_panel, reply.speaker, match, theme))
