"""Test this channel: trying each way of writing to Discord that the bot depends on."""

from bot.features.checkup.buttons import TEST_CHANNEL
from bot.features.checkup.commands import Checkup
from bot.interactions.feature import Core, Feature

__all__ = ["TEST_CHANNEL"]


def setup(core: Core) -> list[Feature]:
    return [Checkup(core)]
