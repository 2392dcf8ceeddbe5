"""`/forgetme`."""

import json
from dataclasses import dataclass

from bot.interactions.cooldown import Cooldown
from bot.interactions.feature import Feature, command, handles
from bot.interactions.reply import Reply
from bot.service.people import privacy
from bot.ui import actions, prompts
from bot.ui.panel import Panel


@dataclass
class Privacy(Feature):
    cooldown: Cooldown

    @command("Download all that the bot stores about you, and then erase it.")
    async def forgetme(self, reply: Reply) -> None:
        _ = reply.speaker
        self.cooldown.charge(reply.request)
        data = json.dumps(await privacy.export(reply.request), ensure_ascii=False, indent=1).encode()
        # A message of its own, so that the download outlasts the question.
        await reply.private(
            Panel().text(_("This is all that I store about you.")).download("my-data.json", data)
        )
        question = _(
            "Erase it, in every server? This cannot be undone. Your running games count as resigned. "
            "Your opponents keep their results, without your name."
        )
        await reply.private(prompts.confirmation(_, question, _("Erase my data"), actions.ERASE_MY_DATA()))

    @handles(actions.ERASE_MY_DATA)
    async def erase(self, reply: Reply) -> None:
        await privacy.erase(reply.request)
        _ = reply.speaker
        await reply.update(_("Your data is erased. You are welcome to play again at any time."))
