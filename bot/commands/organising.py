"""The buttons with which an organiser or a manager runs a tournament."""

from bot.interactions.feature import Feature, handles
from bot.interactions.reply import Reply
from bot.model.people import mention
from bot.model.tournament import Closure
from bot.service.tournaments import conduct
from bot.ui import actions, entries


class Organising(Feature):
    @handles(actions.START_TOURNAMENT)
    async def start(self, reply: Reply, tournament_id: int) -> None:
        await conduct.start(reply.request, tournament_id)

    @handles(actions.MANAGE_TOURNAMENT)
    async def manage(self, reply: Reply, tournament_id: int, page: int) -> None:
        await reply.draw(entries.manage_panel, await conduct.to_manage(reply.request, tournament_id), page)

    @handles(actions.ASK_TO_REMOVE_ENTRANT)
    async def ask_to_remove(self, reply: Reply, tournament_id: int, user_id: int) -> None:
        found = await conduct.to_manage(reply.request, tournament_id)
        await reply.draw(entries.confirm_removal, found, user_id)

    @handles(actions.REMOVE_ENTRANT)
    async def remove(self, reply: Reply, tournament_id: int, user_id: int) -> None:
        await conduct.remove(reply.request, tournament_id, user_id)
        _ = reply.speaker
        await reply.update(_("{player} has been removed.", player=mention(user_id)))

    @handles(actions.ASK_TO_END_TOURNAMENT)
    async def ask_to_end(self, reply: Reply, tournament_id: int) -> None:
        await reply.draw(entries.confirm_ending, await conduct.to_manage(reply.request, tournament_id))

    @handles(actions.END_TOURNAMENT)
    async def end(self, reply: Reply, tournament_id: int) -> None:
        await conduct.stop(reply.request, tournament_id, Closure.ENDED_EARLY)
        _ = reply.speaker
        await reply.update(_("The tournament has ended, and its standings are final."))

    @handles(actions.ASK_TO_CANCEL_TOURNAMENT)
    @handles(actions.ASK_TO_CANCEL_MANAGED)
    async def ask_to_cancel(self, reply: Reply, tournament_id: int) -> None:
        await reply.draw(entries.confirm_cancelling, await conduct.to_manage(reply.request, tournament_id))

    @handles(actions.CANCEL_TOURNAMENT)
    async def cancel(self, reply: Reply, tournament_id: int) -> None:
        await conduct.stop(reply.request, tournament_id, Closure.CANCELLED)
        _ = reply.speaker
        await reply.update(_("This tournament was cancelled."))
