"""`/tournament`, and the buttons of a tournament's players and onlookers."""

from discord import app_commands
from discord.app_commands import Choice

from bot.commands.scheduling import ask_which_start
from bot.interactions import options, times
from bot.interactions.feature import Feature, command, handles
from bot.interactions.reply import Reply
from bot.model.clock import UNTIMED
from bot.model.formats import CHOICES, FORMATS, Automatic
from bot.model.tournament import Stage, Tournament
from bot.service.tournaments import entries, opening, reports, schedule
from bot.service.tournaments.opening import Plan
from bot.ui import actions
from bot.ui.entries import asked_again, confirm_leaving, entry_panel
from bot.ui.panel import Panel, small
from bot.ui.standings import rounds_panel, standings_panel


class Tournaments(Feature):
    @command("Open a tournament, or show the one in this channel.")
    @app_commands.describe(
        format_="By default, a few players get a round robin, and more get a Swiss.",
        rules=options.RULES_HELP,
        clock=options.CLOCK_HELP,
        title="A name for the event.",
        start="When it starts by itself, such as 20m, 2h or 20:00. By default, you start it.",
        rated="Whether its games count for the leaderboard. By default they do.",
        rounds="The rounds of a Swiss, from 1 to 15. By default, enough for the players.",
        minutes="How long an arena lasts, from 5 to 180 minutes. By default, 45.",
    )
    @app_commands.rename(format_="format")
    @app_commands.autocomplete(rules=options.suggest_rules)
    @app_commands.choices(
        format_=[Choice(name=each.name, value=each.key) for each in CHOICES],
        clock=[choice for choice in options.CLOCK_CHOICES if choice.value != UNTIMED],
    )
    @app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
    @app_commands.allowed_installs(guilds=True, users=False)
    async def tournament(
        self,
        reply: Reply,
        format_: str | None = None,
        rules: str | None = None,
        clock: str | None = None,
        title: str | None = None,
        start: str | None = None,
        rated: bool | None = None,
        rounds: int | None = None,
        minutes: int | None = None,
    ) -> None:
        chosen = FORMATS.get(format_ or "")
        zone = await schedule.zone_of(reply.request) if start else None
        when = times.read_start(reply.speaker, start, reply.request.now, zone) if start else None
        opened = await self._open(
            reply,
            Plan(
                chosen,
                options.read_rules(reply.speaker, rules),
                clock,
                title,
                when.sure if when else None,
                rated,
                rounds,
                minutes,
                asks_start=when is not None and when.sure is None,
            ),
        )
        if opened and when and when.sure is None:
            await ask_which_start(reply, opened.id, when)

    @handles(actions.NEW_TOURNAMENT)
    async def open_new(self, reply: Reply) -> None:
        await self._open(reply, Plan(Automatic()))

    async def _open(self, reply: Reply, plan: Plan) -> Tournament | None:
        found = await opening.open_or_find(reply.request, plan)
        if isinstance(found, opening.StandingsWanted):
            report = await reports.report(reply.request, found.tournament_id)
            in_its_channel = reply.request.origin.channel_id == report.tournament.message.channel_id
            await reply.draw(standings_panel, report, offer_new=in_its_channel)
            return None
        await self.core.messages.post(found.key, reply)
        return found

    @handles(actions.JOIN_TOURNAMENT)
    @handles(actions.RESUME)
    async def join(self, reply: Reply, tournament_id: int) -> None:
        if (await entries.join(reply.request, tournament_id)).stage is Stage.RUNNING:
            await self.find_board(reply, tournament_id)

    @handles(actions.PAUSE)
    async def pause(self, reply: Reply, tournament_id: int) -> None:
        await entries.pause(reply.request, tournament_id)
        await self.find_board(reply, tournament_id)

    @handles(actions.FIND_BOARD)
    async def find_board(self, reply: Reply, tournament_id: int) -> None:
        await reply.show(entry_panel(reply.speaker, await reports.report(reply.request, tournament_id)))

    @handles(actions.CLAIM_WIN)
    async def claim_win(self, reply: Reply, match_id: int) -> None:
        await entries.claim_win(reply.request, match_id)

    @handles(actions.LEAVE_SIGN_UP)
    async def leave_sign_up(self, reply: Reply, tournament_id: int) -> None:
        await entries.leave(reply.request, tournament_id, confirmed=False)

    @handles(actions.ASK_TO_LEAVE_TOURNAMENT)
    async def ask_to_leave(self, reply: Reply, tournament_id: int) -> None:
        await reply.show(confirm_leaving(reply.speaker, await reports.to_leave(reply.request, tournament_id)))

    @handles(actions.LEAVE_TOURNAMENT)
    async def leave(self, reply: Reply, tournament_id: int) -> None:
        if (found := await reports.to_leave(reply.request, tournament_id)).has_moved_on:
            await reply.show(asked_again(reply.speaker, confirm_leaving(reply.speaker, found)))
            return
        await entries.leave(reply.request, tournament_id, confirmed=True)
        _ = reply.speaker
        await reply.update(_("You have left the tournament."))

    @handles(actions.OPEN_STANDINGS)
    async def open_standings(self, reply: Reply, tournament_id: int) -> None:
        await reply.draw(standings_panel, await reports.report(reply.request, tournament_id))

    @handles(actions.STANDINGS_PAGE)
    async def turn_standings(self, reply: Reply, tournament_id: int, page: int) -> None:
        await reply.draw(standings_panel, await reports.report(reply.request, tournament_id), page)

    @handles(actions.ROUNDS_PAGE)
    async def show_rounds(self, reply: Reply, tournament_id: int, page: int) -> None:
        await reply.draw(rounds_panel, await reports.report(reply.request, tournament_id), page)

    @handles(actions.EXPORT_TOURNAMENT)
    async def export(self, reply: Reply, tournament_id: int) -> None:
        reply.count_as_costly()
        _ = reply.speaker
        panel = Panel().text(
            _("This tournament's results and games."),
            small(_("An apostrophe keeps a spreadsheet from reading a name or an id as something else.")),
        )
        for name, content in (
            await reports.files(reply.request, tournament_id, str(reply.interaction.locale))
        ).items():
            panel.download(name, content)
        await reply.private(panel)
