"""The home card, which `/help` and any DM bring, and a server's greeting."""

from bot.features.home.commands import HomeCard
from bot.interactions.feature import Core, Feature


def setup(core: Core) -> list[Feature]:
    return [HomeCard(core)]
