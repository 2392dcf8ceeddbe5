"""Sharing the daily puzzle, its reminder, and a server's daily post."""

from dataclasses import dataclass

from bot.interactions.feature import Feature, handles
from bot.interactions.reply import Reply
from bot.service.learning import daily, puzzles
from bot.ui import actions
from bot.ui.daily import reminder_button, shared_panel
from bot.ui.panel import Panel, home_button
from bot.workers.daily import DailyWorker


@dataclass
class Daily(Feature):
    worker: DailyWorker

    @handles(actions.SHARE_PUZZLE)
    async def share(self, reply: Reply) -> None:
        await reply.publish(shared_panel, await puzzles.solved_daily(reply.request))

    @handles(actions.SET_REMINDER)
    async def set_reminder(self, reply: Reply, wanted: bool) -> None:
        _ = reply.speaker
        if wanted:
            await daily.start_reminding(reply.request, _.language)
            self.worker.wake()
            said = _("I will send you a DM at this time each day, unless you have done that day's puzzle.")
        else:
            await daily.stop_reminding(reply.request, reply.request.user_id)
            said = _("I will send you no more reminders.")
        await reply.private(Panel().text(said).row(home_button(_), reminder_button(_, reminded=wanted)))
