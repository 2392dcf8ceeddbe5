"""Sending the daily puzzle's reminders and posts."""

from dataclasses import dataclass

from bot.delivery.failures import DISCORD_ERRORS, Failure, classify, is_closed_to_dms, is_worth_retrying
from bot.features.puzzles.screens.daily import post_panel, reminder_panel
from bot.features.puzzles.service import company, daily, puzzles
from bot.i18n import speaker
from bot.interactions.feature import Core
from bot.jobs import in_thread
from bot.model.chores import Chore
from bot.model.clock import DAY

MAX_RETRIES = 7  # about ten minutes, after which it waits for the next day


@dataclass
class DailyChores:
    core: Core

    async def remind(self, chore: Chore) -> int | None:
        context, sender, user_id = self.core.context(), self.core.sender, chore.user_id
        if (due := await daily.due_reminder(context, user_id)) is None:
            return None
        reminder, is_last = due.reminder, due.is_last
        panel, nonce = reminder_panel(speaker(reminder.language), due), f"{user_id:x} {context.now // DAY}"
        try:
            if due.is_wanted:
                await sender.dm(user_id, panel, nonce=nonce)
        except DISCORD_ERRORS as error:
            if _is_tried_again(chore, error):
                raise
            is_last |= is_closed_to_dms(error)
        if is_last:
            await daily.stop_reminding(context, user_id)
        else:
            await daily.update_reminder(context, reminder)
        return daily.next_time(reminder.time_of_day, context.now)

    async def post(self, chore: Chore) -> int | None:
        context = self.core.context()
        today = context.now // DAY
        if (found := await company.of_post(context, chore.server_id)) is None:
            return None
        post, solvers = found
        if _ := await self.core.speaker_of(post.server_id):
            panel = await in_thread(post_panel, _, puzzles.of_day(today), solvers)
            try:
                sent = await self.core.sender.post(
                    post.channel_id, panel, nonce=f"{post.channel_id:x} {today}"
                )
            except DISCORD_ERRORS as error:
                if _is_tried_again(chore, error):
                    raise
                if classify(error) is not Failure.TRANSIENT:
                    await daily.post_refused(context, post)
                    return None
            else:
                await company.posted(context, post, sent.id, today)
        return daily.next_time(post.time_of_day, context.now)

    async def list_solvers(self, chore: Chore) -> None:
        """Bring the latest post up to date. After midnight it shows the new puzzle, which it opens."""
        context = self.core.context()
        if found := await company.of_post(context, chore.server_id):
            (post, solvers), today = found, context.now // DAY
            if post.message_id and (_ := await self.core.speaker_of(post.server_id)):
                panel = await in_thread(post_panel, _, puzzles.of_day(today), solvers)
                panel.keeps_files = post.day == today
                await self.core.sender.edit(post.channel_id, post.message_id, panel)
                await company.posted(context, post, post.message_id, today)


def _is_tried_again(chore: Chore, error: Exception) -> bool:
    return chore.retries < MAX_RETRIES and is_worth_retrying(error, chore.retries)
