"""The Discord bot, and the `uttt` command."""

from importlib.metadata import PackageNotFoundError, version
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from discord.ext.commands import AutoShardedBot

__all__ = ["create_bot", "release"]


def create_bot() -> "AutoShardedBot":
    """Read the settings from the environment and `.env`, and return the bot, not yet connected."""
    # Imported here so that the terminal commands start without discord.py.
    from bot.client import Bot
    from bot.settings import load_settings

    return Bot(load_settings())


def release() -> str:
    try:
        return version("uttt-bot")
    except PackageNotFoundError:
        return "(not installed)"
