"""`/learn` and `/rules`."""

from bot.features.lessons.commands import Lessons
from bot.interactions.feature import Core, Feature


def setup(core: Core) -> list[Feature]:
    return [Lessons(core)]
