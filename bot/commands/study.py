"""`/hint`, `/replay`, `/history`, and exporting a game."""

import asyncio
from functools import partial

import discord
from discord import app_commands

from bot.errors import PlayerError
from bot.model.match import Match
from bot.model.people import DEFAULT_THEME, TEXT_THEME
from bot.runtime import options
from bot.runtime.clicks import click
from bot.runtime.imports import imported
from bot.runtime.reply import Interaction, Reply, answering
from bot.service import choices, fair_play, games, study
from bot.ui import study as panels
from rendering import render_replay
from uttt import Game


@app_commands.command(
    description="Get a good move and the reason for it, in a casual game or against the AI."
)
async def hint(interaction: Interaction) -> None:
    async with answering(interaction) as reply:
        if match := await reply.the_one(await games.to_move_here(reply.request), "hint"):
            await give_hint(reply, match.id)


@click("hint")
async def give_hint(reply: Reply, match_id: int) -> None:
    reply.costly()
    match = await study.hint_for(reply.request, match_id)
    found = await reply.bot.analyst.hint(reply.request.user_id, match.position)
    await fair_play.note_help(reply.request, match.game, match.id)  # only now: a refusal is no help
    await reply.draw(panels.hint_panel, match, found, await choices.theme(reply.request))


@app_commands.command(description="Share your last game, or a game record, as an animation.")
@app_commands.describe(record=options.RECORD_HELP, file=options.FILE_HELP)
async def replay(
    interaction: Interaction, record: str | None = None, file: discord.Attachment | None = None
) -> None:
    async with answering(interaction) as reply:
        match: Match | None = None
        if (game := await imported(record, file)) is None:
            match = await study.last_finished(reply.request)
            game = match.game
        # Whom someone played elsewhere is not this channel's business.
        here = match if match and match.where == reply.request.place.where else None
        await reply.share(panels.replay_panel, game, await _animate(reply, game), here)


@click("replay")
async def replay_privately(reply: Reply, game: Game) -> None:
    await reply.private(panels.replay_panel(reply.speaker, game, await _animate(reply, game), None))


async def _animate(reply: Reply, game: Game) -> bytes:
    reply.costly()
    theme = await choices.theme(reply.request)
    draw = partial(render_replay, game, theme=DEFAULT_THEME if theme == TEXT_THEME else theme)
    gif = await reply.bot.analyst.run(reply.request.user_id, draw)
    if len(gif) > reply.interaction.filesize_limit:
        raise PlayerError("This replay is larger than Discord allows here. `/review` steps through the game.")
    return gif


@click("export")
async def export(reply: Reply, game: Game, ending: str) -> None:
    await reply.private(panels.record_panel(reply.speaker, game, ending))


@app_commands.command(description="Page through your games, to review, replay or export one.")
async def history(interaction: Interaction) -> None:
    async with answering(interaction) as reply:
        await turn_page(reply, 1)


@click("history")
async def turn_page(reply: Reply, page: int) -> None:
    await reply.draw(panels.history_panel, await study.history(reply.request, page), reply.request.user_id)


@click("past")
async def open_past_game(reply: Reply, match_id: int) -> None:
    match, theme = await study.past_game(reply.request, match_id), await choices.theme(reply.request)
    await reply.private(await asyncio.to_thread(panels.past_game_panel, reply.speaker, match, theme))
