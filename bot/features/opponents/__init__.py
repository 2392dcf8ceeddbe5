"""The panel on which someone chooses how they play the AI."""

from bot.features.opponents.commands import Opponents
from bot.interactions.feature import Core, Feature


def setup(core: Core) -> list[Feature]:
    return [Opponents(core)]
