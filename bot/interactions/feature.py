"""Declaring a feature's slash commands and buttons. Each handler takes a `Reply`, then its arguments."""

import inspect
from collections.abc import Awaitable, Callable
from functools import partial, wraps
from typing import Any, TypeVar, TypeVarTuple

import discord
from discord import app_commands
from discord.ext import commands

from bot.interactions.reply import Reply
from bot.ui.action import Action

Arguments = TypeVarTuple("Arguments")
F = TypeVar("F", bound="Feature")
Handler = Callable[..., Awaitable[None]]
UserHandler = Callable[[F, Reply, discord.User], Awaitable[None]]


class Feature(commands.Cog):
    """A group of handlers. The router fills in `answer`, which runs one of them for an interaction."""

    answer: Callable[[discord.Interaction, Callable[[Reply], Awaitable[None]]], Awaitable[None]]

    def all_commands(
        self,
    ) -> list[app_commands.Command[Any, ..., Any] | app_commands.Group | app_commands.ContextMenu]:
        """Return its slash commands, and its entries in a member's context menu."""
        methods = (method for _name, method in inspect.getmembers(self, inspect.ismethod))
        entries = [self._menu_entry(method) for method in methods if hasattr(method, "menu_label")]
        return [*self.get_app_commands(), *entries]

    def _menu_entry(self, handler: Any) -> app_commands.ContextMenu:
        # discord.py cannot make a method a context menu, so each feature builds its own.
        async def callback(interaction: discord.Interaction, user: discord.User) -> None:
            await self.answer(interaction, lambda reply: handler(reply, user))

        return app_commands.ContextMenu(name=handler.menu_label, callback=callback)


def command(description: str, name: str = "") -> Callable[[Handler], app_commands.Command[Any, ..., None]]:
    """Make a method a slash command, whose options are its parameters after the `Reply`."""

    def declare(handler: Handler) -> app_commands.Command[Any, ..., None]:
        @wraps(handler)
        async def callback(feature: Feature, interaction: discord.Interaction, **options: object) -> None:
            await feature.answer(interaction, partial(handler, feature, **options))

        return app_commands.command(name=name or handler.__name__, description=description)(callback)

    return declare


def user_command(label: str) -> Callable[[UserHandler[F]], UserHandler[F]]:
    """Put a method in the Apps menu of every member and user. It gets the one whose menu was opened."""

    def declare(handler: Any) -> Any:
        handler.menu_label = label
        return handler

    return declare


def handles(
    action: Action[*Arguments],
) -> Callable[
    [Callable[[F, Reply, *Arguments], Awaitable[None]]], Callable[[F, Reply, *Arguments], Awaitable[None]]
]:
    """Make a method the handler of a button or menu. mypy holds its parameters to the action's types."""

    def declare(handler: Any) -> Any:
        handler.actions = [*getattr(handler, "actions", ()), action]
        return handler

    return declare
