"""The buttons with which an organiser or a manager runs a tournament."""

from collections.abc import Callable
from functools import partial

from bot.i18n import Speaker
from bot.interactions.feature import Feature, handles
from bot.interactions.reply import Reply
from bot.model.people import mention
from bot.model.tournament import Closure
from bot.service.tournaments import conduct
from bot.service.tournaments.reports import Report
from bot.ui import actions, entries
from bot.ui.panel import Panel


class Organising(Feature):
    @handles(actions.START_TOURNAMENT)
    async def start(self, reply: Reply, tournament_id: int) -> None:
        await conduct.start(reply.request, tournament_id)

    @handles(actions.MANAGE_TOURNAMENT)
    async def manage(self, reply: Reply, tournament_id: int, page: int) -> None:
        found = await conduct.to_manage(reply.request, tournament_id)
        await reply.draw(entries.manage_panel, found, page, manager=reply.request.manager)

    @handles(actions.ASK_TO_REMOVE_ENTRANT)
    async def ask_to_remove(self, reply: Reply, tournament_id: int, user_id: int) -> None:
        found = await conduct.to_manage(reply.request, tournament_id)
        await reply.draw(entries.confirm_removal, found, user_id)

    @handles(actions.REMOVE_ENTRANT)
    async def remove(self, reply: Reply, tournament_id: int, user_id: int) -> None:
        if await _asks_again(reply, tournament_id, partial(entries.confirm_removal, user_id=user_id)):
            return
        await conduct.remove(reply.request, tournament_id, user_id)
        _ = reply.speaker
        await reply.update(_("{player} has been removed.", player=mention(user_id)))

    @handles(actions.ASK_TO_END_TOURNAMENT)
    async def ask_to_end(self, reply: Reply, tournament_id: int) -> None:
        await reply.draw(entries.confirm_ending, await conduct.to_manage(reply.request, tournament_id))

    @handles(actions.END_TOURNAMENT)
    async def end(self, reply: Reply, tournament_id: int) -> None:
        if await _asks_again(reply, tournament_id, entries.confirm_ending):
            return
        await conduct.stop(reply.request, tournament_id, Closure.ENDED_EARLY)
        _ = reply.speaker
        await reply.update(_("The tournament has ended, and its standings are final."))

    @handles(actions.ASK_TO_CANCEL_TOURNAMENT)
    @handles(actions.ASK_TO_CANCEL_MANAGED)
    async def ask_to_cancel(self, reply: Reply, tournament_id: int) -> None:
        await reply.draw(entries.confirm_cancelling, await conduct.to_manage(reply.request, tournament_id))

    @handles(actions.CANCEL_TOURNAMENT)
    async def cancel(self, reply: Reply, tournament_id: int) -> None:
        if await _asks_again(reply, tournament_id, entries.confirm_cancelling):
            return
        await conduct.stop(reply.request, tournament_id, Closure.CANCELLED)
        _ = reply.speaker
        await reply.update(_("This tournament was cancelled."))


async def _asks_again(reply: Reply, tournament_id: int, question: Callable[[Speaker, Report], Panel]) -> bool:
    """An answer counts only if the question named what it costs now."""
    found = await conduct.to_manage(reply.request, tournament_id)
    if found.has_moved_on:
        await reply.show(entries.asked_again(reply.speaker, question(reply.speaker, found)))
    return found.has_moved_on
