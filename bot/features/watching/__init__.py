"""Looking at a tournament's games, in private."""

from bot.features.watching.commands import Watching
from bot.interactions.feature import Core, Feature


def setup(core: Core) -> list[Feature]:
    return [Watching(core)]
