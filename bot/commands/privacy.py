"""`/forgetme`."""

from dataclasses import dataclass

from bot.delivery.failures import DISCORD_ERRORS
from bot.interactions.cooldown import Cooldown
from bot.interactions.feature import Feature, command, handles
from bot.interactions.reply import Reply
from bot.service.leaderboard import champions
from bot.service.people import export, privacy
from bot.threads import in_thread
from bot.ui import actions, prompts
from bot.ui.panel import Panel, small
from bot.workers.roles import Roles


@dataclass
class Privacy(Feature):
    cooldown: Cooldown
    roles: Roles

    @command("Download all that the bot stores about you, and then erase it.")
    async def forgetme(self, reply: Reply) -> None:
        _ = reply.speaker
        self.cooldown.charge(reply.request)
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
        await reply.private(prompts.confirmation(_, question, _("Erase my data"), actions.ERASE_MY_DATA()))

    async def _send_data(self, reply: Reply) -> None:
        """Each file is a message of its own, so that the download outlasts the question."""
        _, data = reply.speaker, await privacy.export(reply.request)
        files = await in_thread(export.files_of, data, reply.interaction.filesize_limit)
        for name, content in files.items():
            await reply.private(
                Panel().text(_("This is all that I store about you.")).download(name, content)
            )

    @handles(actions.ERASE_MY_DATA)
    async def erase(self, reply: Reply) -> None:
        held = await champions.roles_of(reply.request, reply.request.user_id)
        await privacy.erase(reply.request, reply.request.user_id)
        await self.roles.take_back(held)
        _ = reply.speaker
        await reply.update(
            prompts.closing(_, _("Your data is erased. You are welcome to play again at any time."))
        )
