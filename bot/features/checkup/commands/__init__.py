"""The button in `/settings`."""

from bot.features.checkup.buttons import TEST_CHANNEL
from bot.features.checkup.commands.trial import Trial
from bot.features.checkup.screens import summary_panel
from bot.interactions.feature import Feature, handles
from bot.interactions.reply import Reply


class Checkup(Feature):
    @handles(TEST_CHANNEL)
    async def test_channel(self, reply: Reply) -> None:
        reply.request.require_manager()
        reply.request.require_no_flooding()
        reply.count_as_costly()
        findings = await Trial(reply, self.core.sender).run()
        await reply.update(summary_panel(reply.speaker, findings))
