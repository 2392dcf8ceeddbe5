"""The home card, which `/help` and any DM bring, and a server's greeting."""

from bot.features.home.commands import HomeCard
from bot.features.home.greeter import Greeter
from bot.interactions.feature import Core, Feature

__all__ = ["setup"]


def setup(core: Core) -> list[Feature]:
    return [HomeCard(), Greeter(core.sender, core.context)]
