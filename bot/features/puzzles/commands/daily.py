"""Sharing the daily puzzle, its reminder, and a server's daily post."""

from bot.delivery.failures import DISCORD_ERRORS, is_closed_to_dms
from bot.features.puzzles import buttons
from bot.features.puzzles.model import Solve
from bot.features.puzzles.screens.daily import reminder_button, shared_panel, solve_as_text
from bot.features.puzzles.service import daily, puzzles
from bot.i18n import Speaker
from bot.interactions.feature import Feature, handles
from bot.interactions.reply import Reply
from bot.ui import actions
from bot.ui.panel import Panel, button, home_button


class Daily(Feature):
    @handles(buttons.SHARE_PUZZLE)
    async def share_latest(self, reply: Reply) -> None:
        await self.share(reply, *(await puzzles.solved_daily(reply.request)).solve)

    @handles(buttons.SHARE_SOLVE)
    async def share(self, reply: Reply, day: int, slips: int, streak: int) -> None:
        _, request, solve = reply.speaker, reply.request, Solve(day, slips, streak)
        is_public = not (request.origin.alone or request.flooding) and await request.public_language()
        if is_public and await puzzles.claim_post(request, day):
            try:
                await reply.publish(shared_panel, solve, request.actor)
            except DISCORD_ERRORS:
                await puzzles.release_post(request, day)
                raise
            return
        how = _("Copy the text below, and paste it wherever you like.")
        await reply.private(f"{_('I post a result only once.')} {how}" if is_public else how)
        # A phone copies only whole messages.
        await reply.private(solve_as_text(_, solve, request.actor))

    @handles(buttons.POST_PUZZLES_HERE)
    async def post_here(self, reply: Reply) -> None:
        _, request = reply.speaker, reply.request
        post = await daily.post_of(request, request.require_manager())
        if not (post and post.channel_id == request.origin.channel_id and not post.refused):
            await daily.set_post_channel(request, request.origin.channel_id)
        said = _("I will post the daily puzzle here each day. You can move or stop that in `/settings`.")
        await reply.private(Panel().text(said).row(button(_("Server settings"), actions.OPEN_SETTINGS())))

    @handles(buttons.SET_REMINDER)
    async def set_reminder(self, reply: Reply, wanted: bool) -> None:
        _ = reply.speaker
        if not wanted:
            await daily.stop_reminding(reply.request, reply.request.user_id)
            await reply.private(_with_buttons(_, _("I will send you no more reminders."), reminded=False))
            return
        said = _("I will send you a DM at this time each day, unless you have done that day's puzzle.")
        try:
            # A DM is tried even from within one: Discord takes answers there after a person has closed it.
            channel_id = await self._try_dm(reply, said)
        except DISCORD_ERRORS as error:
            why = (
                _(
                    "I cannot send you a DM, so no reminder is set. In a server that we share, allow "
                    "**Direct Messages** under **Privacy Settings**, and then tap again."
                )
                if is_closed_to_dms(error)
                else _("Discord did not take my DM, so no reminder is set. Please tap again in a minute.")
            )
            await reply.private(_with_buttons(_, why, reminded=False))
            return
        await daily.start_reminding(reply.request, _.language)
        if channel_id != reply.request.origin.channel_id:
            await reply.private(_with_buttons(_, said, reminded=True))

    async def _try_dm(self, reply: Reply, said: str) -> int:
        reply.count_as_costly()
        panel = Panel(plain=True).text(said).row(reminder_button(reply.speaker, reminded=True))
        return (await self.core.sender.dm(reply.request.user_id, panel)).channel.id


def _with_buttons(_: Speaker, said: str, *, reminded: bool) -> Panel:
    return Panel().text(said).row(home_button(_), reminder_button(_, reminded=reminded))
