"""One module for each feature: its slash commands and buttons. They translate, and decide nothing."""

import importlib
import pkgutil
from typing import Any

from discord.app_commands import Command


def load() -> list[Command[Any, ..., Any]]:
    """Import every feature, which registers its buttons, and return the slash commands."""
    modules = (importlib.import_module(f"{__name__}.{each.name}") for each in pkgutil.iter_modules(__path__))
    return [value for module in modules for value in vars(module).values() if isinstance(value, Command)]
