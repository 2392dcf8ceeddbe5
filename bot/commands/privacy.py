"""`/forgetme`."""

import json

from discord import app_commands

from bot.runtime.clicks import click
from bot.runtime.reply import Interaction, Reply, answering
from bot.service import privacy
from bot.ui import prompts
from bot.ui.panel import Panel


@app_commands.command(description="Download all that the bot stores about you, and then erase it.")
async def forgetme(interaction: Interaction) -> None:
    async with answering(interaction) as reply:
        _ = reply.speaker
        reply.costly()
        data = json.dumps(await privacy.export(reply.request), ensure_ascii=False, indent=1).encode()
        # A message of its own, so that the download outlasts the question.
        await reply.private(
            Panel().text(_("This is all that I store about you.")).download("my-data.json", data)
        )
        question = _(
            "Erase it, in every server? This cannot be undone. Your running games count as resigned. "
            "Your opponents keep their results, without your name."
        )
        await reply.private(prompts.confirmation(_, question, _("Erase my data"), "erase"))


@click("erase")
async def erase(reply: Reply) -> None:
    await privacy.erase(reply.request)
    _ = reply.speaker
    await reply.update(_("Your data is erased. You are welcome to play again at any time."))
