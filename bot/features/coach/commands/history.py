"""`/history`, `/replay`, and exporting a game."""

from functools import partial

import discord
from discord import app_commands

from bot.errors import PlayerError
from bot.features.coach import buttons
from bot.features.coach.commands.records import read_option
from bot.features.coach.screens import history as panels
from bot.features.coach.service import history
from bot.interactions import options
from bot.interactions.feature import Feature, command, handles
from bot.interactions.reply import Reply
from bot.jobs import in_thread
from bot.model.past_game import PastGame
from bot.model.people import DEFAULT_THEME, TEXT_THEME
from bot.ui import actions
from rendering import render_replay
from uttt import Game


class History(Feature):
    @command("Share your last game, or a game record, as an animation.")
    @app_commands.describe(record=options.RECORD_HELP, file=options.FILE_HELP)
    async def replay(
        self, reply: Reply, record: str | None = None, file: discord.Attachment | None = None
    ) -> None:
        reply.count_as_costly()
        given = await read_option(record, file)
        past = await history.given_or_last(reply.request, given)
        match = await history.match_of(reply.request, past, for_all=True)
        await reply.publish(panels.replay_panel, past, await self._animate(reply, past.game), match, given)

    @handles(actions.REPLAY)
    async def replay_privately(self, reply: Reply, past: PastGame) -> None:
        reply.count_as_costly()
        match, gif = await history.match_of(reply.request, past), await self._animate(reply, past.game)
        await reply.private(panels.replay_panel(reply.speaker, past, gif, match))

    async def _animate(self, reply: Reply, game: Game) -> bytes:
        theme = await reply.request.theme()
        draw = partial(render_replay, game, theme=DEFAULT_THEME if theme == TEXT_THEME else theme)
        gif = await self.core.analysis.run(reply.request.user_id, draw)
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

    @handles(buttons.HISTORY_PAGE)
    async def turn_page(self, reply: Reply, page: int) -> None:
        await reply.draw(
            panels.history_panel, await history.history(reply.request, page), reply.request.user_id
        )

    @handles(buttons.OPEN_PAST_GAME)
    async def open_past_game(self, reply: Reply, match_id: int) -> None:
        match = await history.own_match(reply.request, match_id)
        theme = await reply.request.theme()
        await reply.private(await in_thread(panels.past_game_panel, reply.speaker, match, theme))
