"""Preferences, a server's settings, and `/forgetme`."""

from bot.features.people.commands.preferences import Preferences
from bot.features.people.commands.privacy import Privacy
from bot.features.people.commands.settings import Settings
from bot.features.people.service import privacy
from bot.interactions.feature import Core, Feature


def setup(core: Core) -> list[Feature]:
    core.timer.handle(privacy.ERASE, lambda chore: privacy.erase(core.context(), chore.user_id))
    return [Settings(core), Preferences(core), Privacy(core)]
