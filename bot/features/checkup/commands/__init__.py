"""The button in `/settings`."""

from dataclasses import dataclass, field

from bot.features.checkup.buttons import TEST_CHANNEL
from bot.features.checkup.commands.trial import Trial
from bot.features.checkup.screens import summary_panel
from bot.interactions.feature import Feature, handles
from bot.interactions.reply import Reply


@dataclass
class Checkup(Feature):
    _trials: set[Trial] = field(default_factory=set)

    def begin_stopping(self) -> None:
        for trial in self._trials:
            trial.is_cut_short = True

    @handles(TEST_CHANNEL)
    async def test_channel(self, reply: Reply) -> None:
        reply.request.require_manager()
        reply.request.require_no_flooding()
        reply.count_as_costly()
        self._trials.add(trial := Trial(reply, self.core.sender))
        try:
            findings = await trial.run()
        finally:
            self._trials.remove(trial)
        await reply.update(summary_panel(reply.speaker, findings))
