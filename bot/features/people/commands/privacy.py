"""`/forgetme`."""

from bot.delivery.failures import DISCORD_ERRORS
from bot.features.leaderboard import roles_taken_back
from bot.features.people import buttons
from bot.features.people.service import export, privacy
from bot.interactions.feature import Feature, command, handles
from bot.interactions.reply import Reply
from bot.jobs import in_thread
from bot.ui import prompts
from bot.ui.panel import Panel, policy_button, small


class Privacy(Feature):
    @command("Download all that the bot stores about you, and then erase it.")
    async def forgetme(self, reply: Reply) -> None:
        _ = reply.speaker
        reply.count_as_costly()
        try:
            await self._send_data(reply)
        except DISCORD_ERRORS:  # erasing must never depend on it
            await reply.private(
                _("Discord did not take the file with your data. You can ask for it again later.")
            )
        question = _(
            "Erase it, in every server? This cannot be undone. Your running games count as resigned. "
            "Your opponents keep their results, without your name."
        )
        # Everyone reads this, so it tells nobody that they are blocked.
        kept = _(
            "If you have been barred, blocked or removed from a tournament, your id is kept for that alone."
        )
        question += f"\n{small(kept)}"
        panel = prompts.confirmation(_, question, _("Erase my data"), buttons.ERASE_MY_DATA())
        await reply.private(panel.row(policy_button(_, self.core.privacy_url)))

    async def _send_data(self, reply: Reply) -> None:
        """Each file is a message of its own, so that the download outlasts the question."""
        _, data = reply.speaker, await privacy.export(reply.request)
        files = await in_thread(export.files_of, data, reply.interaction.filesize_limit)
        for name, content in files.items():
            await reply.private(
                Panel().text(_("This is all that I store about you.")).download(name, content)
            )

    @handles(buttons.ERASE_MY_DATA)
    async def erase(self, reply: Reply) -> None:
        async with roles_taken_back(self.core.client, reply.request, reply.request.user_id):
            await privacy.erase(reply.request, reply.request.user_id)
        _ = reply.speaker
        await reply.update(
            prompts.closing(_, _("Your data is erased. You are welcome to play again at any time."))
        )
