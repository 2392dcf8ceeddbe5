"""`/tournament`."""

from discord import app_commands
from discord.app_commands import Choice

from bot.model.clock import UNTIMED
from bot.model.tournament import Format, Tournament
from bot.runtime import options
from bot.runtime.clicks import click
from bot.runtime.reply import Interaction, Reply, answering
from bot.service import tournaments
from bot.service.displays import Key
from bot.ui import prompts
from bot.ui.tournament import FORMAT_NAMES


@app_commands.command(description="Open a tournament, or show the one in this channel.")
@app_commands.describe(
    format_="Everyone plays everyone, or the loser is out.",
    rules=options.RULES_HELP,
    clock=options.CLOCK_HELP,
)
@app_commands.rename(format_="format")
@app_commands.autocomplete(rules=options.suggest_rules)
@app_commands.choices(
    format_=[Choice(name=name, value=str(value)) for value, name in FORMAT_NAMES.items()],
    clock=[choice for choice in options.CLOCK_CHOICES if choice.value != UNTIMED],
)
@app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
@app_commands.allowed_installs(guilds=True, users=False)
async def tournament(
    interaction: Interaction, format_: str | None = None, rules: str | None = None, clock: str | None = None
) -> None:
    async with answering(interaction) as reply:
        chosen = Format(format_) if format_ else None
        found = await tournaments.open_or_find(reply.request, chosen, options.read_rules(rules), clock)
        await reply.bot.courier.post(Key.of(found), reply)


@click("tjoin", on=Tournament)
async def join(reply: Reply, tournament_id: int) -> None:
    await tournaments.join(reply.request, tournament_id)


@click("tleave", on=Tournament)
async def leave_sign_up(reply: Reply, tournament_id: int) -> None:
    await tournaments.leave(reply.request, tournament_id, confirmed=False)


@click("tstart", on=Tournament)
async def start(reply: Reply, tournament_id: int) -> None:
    await tournaments.start(reply.request, tournament_id)


@click("tquit", on=Tournament)
async def ask_to_leave(reply: Reply, tournament_id: int) -> None:
    await tournaments.may_leave(reply.request, tournament_id)
    _ = reply.speaker
    question = _("Leave the tournament? You lose your running game in it, and forfeit the rest.")
    await reply.private(prompts.confirmation(_, question, _("Leave"), "tleft", tournament_id))


@click("tleft")
async def leave(reply: Reply, tournament_id: int) -> None:
    await tournaments.leave(reply.request, tournament_id, confirmed=True)
    _ = reply.speaker
    await reply.update(_("You have left the tournament."))


@click("tstop", on=Tournament)
async def ask_to_cancel(reply: Reply, tournament_id: int) -> None:
    await tournaments.may_cancel(reply.request, tournament_id)
    _ = reply.speaker
    question = _(
        "Cancel the tournament? Its running games stop without a result, but your own counts as resigned."
    )
    await reply.private(
        prompts.confirmation(_, question, _("Cancel the tournament"), "tstopped", tournament_id)
    )


@click("tstopped")
async def cancel(reply: Reply, tournament_id: int) -> None:
    await tournaments.cancel(reply.request, tournament_id)
    _ = reply.speaker
    await reply.update(_("This tournament was cancelled."))
