"""Someone's rating against the AI, their ladder and their puzzle rating, which only they see."""

from bot.features.progress.commands import ProgressCard
from bot.interactions.feature import Core, Feature


def setup(core: Core) -> list[Feature]:
    return [ProgressCard(core)]
