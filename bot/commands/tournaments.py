"""`/tournament`."""

from dataclasses import dataclass

from discord import app_commands
from discord.app_commands import Choice

from bot.delivery.sync import MessageSync
from bot.interactions import options
from bot.interactions.feature import Feature, command, handles
from bot.interactions.reply import Reply
from bot.model.clock import UNTIMED
from bot.model.formats import FORMATS
from bot.service.tournaments import entries
from bot.ui import actions


@dataclass
class Tournaments(Feature):
    messages: MessageSync

    @command("Open a tournament, or show the one in this channel.")
    @app_commands.describe(
        format_="Everyone plays everyone, or the loser is out.",
        rules=options.RULES_HELP,
        clock=options.CLOCK_HELP,
    )
    @app_commands.rename(format_="format")
    @app_commands.autocomplete(rules=options.suggest_rules)
    @app_commands.choices(
        format_=[Choice(name=each.name, value=each.key) for each in FORMATS.values()],
        clock=[choice for choice in options.CLOCK_CHOICES if choice.value != UNTIMED],
    )
    @app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
    @app_commands.allowed_installs(guilds=True, users=False)
    async def tournament(
        self, reply: Reply, format_: str | None = None, rules: str | None = None, clock: str | None = None
    ) -> None:
        chosen = FORMATS[format_] if format_ else None
        found = await entries.open_or_find(reply.request, chosen, options.read_rules(rules), clock)
        await self.messages.post(found.key, reply)

    @handles(actions.JOIN_TOURNAMENT)
    async def join(self, reply: Reply, tournament_id: int) -> None:
        await entries.join(reply.request, tournament_id)

    @handles(actions.LEAVE_SIGN_UP)
    async def leave_sign_up(self, reply: Reply, tournament_id: int) -> None:
        await entries.leave(reply.request, tournament_id, confirmed=False)

    @handles(actions.START_TOURNAMENT)
    async def start(self, reply: Reply, tournament_id: int) -> None:
        await entries.start(reply.request, tournament_id)

    @handles(actions.ASK_TO_LEAVE_TOURNAMENT)
    async def ask_to_leave(self, reply: Reply, tournament_id: int) -> None:
        await entries.may_leave(reply.request, tournament_id)
        _ = reply.speaker
        question = _("Leave the tournament? You lose your running game in it, and forfeit the rest.")
        await reply.confirm(question, _("Leave"), actions.LEAVE_TOURNAMENT(tournament_id))

    @handles(actions.LEAVE_TOURNAMENT)
    async def leave(self, reply: Reply, tournament_id: int) -> None:
        await entries.leave(reply.request, tournament_id, confirmed=True)
        _ = reply.speaker
        await reply.update(_("You have left the tournament."))

    @handles(actions.ASK_TO_CANCEL_TOURNAMENT)
    async def ask_to_cancel(self, reply: Reply, tournament_id: int) -> None:
        await entries.may_cancel(reply.request, tournament_id)
        _ = reply.speaker
        question = _(
            "Cancel the tournament? Its running games stop without a result, but your own counts as resigned."
        )
        await reply.confirm(question, _("Cancel the tournament"), actions.CANCEL_TOURNAMENT(tournament_id))

    @handles(actions.CANCEL_TOURNAMENT)
    async def cancel(self, reply: Reply, tournament_id: int) -> None:
        await entries.cancel(reply.request, tournament_id)
        _ = reply.speaker
        await reply.update(_("This tournament was cancelled."))
