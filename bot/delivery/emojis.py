"""Uploading the marks, once, as the application's own emojis."""

import logging

import discord

from bot.delivery.failures import DISCORD_ERRORS, bounded
from bot.ui.marks import UNICODE, Emojis
from rendering import render_mark
from uttt import BoardState

log = logging.getLogger(__name__)

# An emoji's picture cannot be changed, so a new drawing needs a new name.
NAMES = {
    BoardState.X: "uttt_x",
    BoardState.O: "uttt_o",
    BoardState.TIED: "uttt_tie",
    BoardState.UNDECIDED: "uttt_empty",
}


async def upload_marks(client: discord.Client) -> Emojis:
    """Return all the marks as emojis of ours, or else all in Unicode, so that the keys are equally wide."""
    try:
        async with bounded(client):
            known = {each.name: each for each in await client.fetch_application_emojis()}
            for state, name in NAMES.items():
                if name not in known:
                    known[name] = await _upload(client, name, render_mark(state))
    except DISCORD_ERRORS as error:
        log.warning("The marks are Unicode emojis until the next start, as Discord refuses ours: %r", error)
        return UNICODE
    return {state: str(known[name]) for state, name in NAMES.items()}


async def _upload(client: discord.Client, name: str, image: bytes) -> discord.Emoji:
    try:
        return await client.create_application_emoji(name=name, image=image)
    except discord.HTTPException:
        # Another of the bot's processes may have been quicker.
        if emoji := discord.utils.get(await client.fetch_application_emojis(), name=name):
            return emoji
        raise
