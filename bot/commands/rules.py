"""`/rules`."""

from discord import app_commands

from bot.runtime.reply import Interaction, answering
from bot.ui.rules import rules_panel


@app_commands.command(description="See how Ultimate Tic-Tac-Toe is played.")
async def rules(interaction: Interaction) -> None:
    async with answering(interaction) as reply:
        await reply.draw(rules_panel)
