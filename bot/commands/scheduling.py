"""Changing a sign-up's title and start, and making it weekly."""

from bot.interactions import times
from bot.interactions.feature import Feature, handles
from bot.interactions.reply import Reply
from bot.model.clock import SECOND
from bot.service.tournaments import access, conduct, schedule
from bot.ui import actions, entries, scheduling


async def ask_which_start(reply: Reply, tournament_id: int, start: times.Start) -> None:
    note = reply.speaker(times.NO_ZONE) if start.lacks_zone else None
    await reply.show(scheduling.which_start(reply.speaker, tournament_id, start.times, note))


class Scheduling(Feature):
    @handles(actions.ASK_TO_EDIT_TOURNAMENT)
    async def ask_to_edit(self, reply: Reply, tournament_id: int) -> None:
        tournament = (await conduct.to_manage(reply.request, tournament_id)).tournament
        access.require_sign_up(tournament)
        await reply.ask(
            scheduling.edit_form(reply.speaker, tournament, await schedule.zone_of(reply.request))
        )

    @handles(actions.EDIT_TOURNAMENT)
    async def edit(self, reply: Reply, tournament_id: int, title: str, typed: str) -> None:
        request, typed = reply.request, typed.strip()
        reply.count_as_costly()  # since a change pings people
        tournament, zone = (
            (await conduct.to_manage(request, tournament_id)).tournament,
            await schedule.zone_of(request),
        )
        was_weekly = tournament.weekly is not None
        is_changed = typed != scheduling.start_as_text(tournament, zone)
        start = times.read_start(reply.speaker, typed, request.now, zone) if typed and is_changed else None
        is_clear = start is None or start.sure is not None
        tournament = await schedule.edit(
            request, tournament_id, title, start.sure if start else None, moved=is_changed and is_clear
        )
        if start and not is_clear:
            await ask_which_start(reply, tournament_id, start)
        else:
            await reply.draw(scheduling.saved, tournament, was_weekly=was_weekly)

    @handles(actions.SET_START)
    async def set_start(self, reply: Reply, tournament_id: int, seconds: int) -> None:
        await reply.draw(
            scheduling.saved,
            await schedule.edit(reply.request, tournament_id, None, seconds * SECOND, moved=True),
        )

    @handles(actions.SET_WEEKLY)
    async def set_weekly(self, reply: Reply, tournament_id: int, wanted: bool) -> None:
        await schedule.set_weekly(reply.request, tournament_id, wanted=wanted)
        found = await conduct.to_manage(reply.request, tournament_id)
        await reply.draw(entries.manage_panel, found, 1, manager=reply.request.manager)
