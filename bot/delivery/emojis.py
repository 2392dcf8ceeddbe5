"""Uploading the marks, once, as the application's own emojis."""

import discord

from bot.delivery.failures import bounded
from bot.ui.marks import Emojis
from rendering import render_mark
from uttt import BoardState

# An emoji's picture cannot be changed, so a new drawing needs a new name.
NAMES = {
    BoardState.X: "uttt_x",
    BoardState.O: "uttt_o",
    BoardState.TIED: "uttt_tie",
    BoardState.UNDECIDED: "uttt_empty",
}


async def upload_marks(client: discord.Client) -> Emojis:
    """Return all the marks as emojis of ours, or raise, since a mixture would make the keys uneven."""
    async with bounded(client):
        known = {each.name: each for each in await client.fetch_application_emojis()}
        for state, name in NAMES.items():
            if name not in known:
                known[name] = await _upload(client, name, render_mark(state))
    return {state: str(known[name]) for state, name in NAMES.items()}


async def _upload(client: discord.Client, name: str, image: bytes) -> discord.Emoji:
    try:
        return await client.create_application_emoji(name=name, image=image)
    except discord.HTTPException:
        # Another of the bot's processes may have been quicker.
        if emoji := discord.utils.get(await client.fetch_application_emojis(), name=name):
            return emoji
        raise
