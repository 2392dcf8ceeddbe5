"""Declaring a feature's slash commands and buttons. Each handler takes a `Reply`, then its arguments."""

import inspect
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial, wraps
from typing import Any, TypeVar, TypeVarTuple

import discord
from discord import app_commands
from discord.ext import commands

from bot.delivery.sender import Sender
from bot.delivery.sync import MessageSync
from bot.i18n import Speaker, language_for, speaker
from bot.interactions.reply import Reply
from bot.service.context import Context
from bot.settings import Settings
from bot.ui.action import Action
from bot.workers.ai_turns import AiTurns
from bot.workers.analysis_thread import AnalysisThread
from bot.workers.timer import Timer

Arguments = TypeVarTuple("Arguments")
F = TypeVar("F", bound="Feature")
Handler = Callable[..., Awaitable[None]]
UserHandler = Callable[[F, Reply, discord.User], Awaitable[None]]


@dataclass(frozen=True)
class Core:
    """What the core offers to a feature's `setup`."""

    client: discord.Client
    settings: Settings
    context: Callable[[], Context]
    sender: Sender
    messages: MessageSync
    timer: Timer
    ai_turns: AiTurns
    analysis: AnalysisThread
    # This is the router's, and runs a handler for an interaction.
    answer: Callable[[discord.Interaction, Callable[[Reply], Awaitable[None]]], Awaitable[None]]

    @property
    def privacy_url(self) -> str | None:
        """The host's setting, or else what the developer portal had when the bot started."""
        application = self.client.application
        return self.settings.privacy_url or (application.privacy_policy_url if application else None)

    async def speaker_of(self, server_id: int) -> Speaker | None:
        """Return the speaker for what is posted in a server unasked, or None if the bot is not in it."""
        if (guild := self.client.get_guild(server_id)) is None:
            return None
        async with self.context().db.read() as tx:
            return speaker(
                (await tx.servers.get(server_id)).language or language_for(str(guild.preferred_locale))
            )


@dataclass
class Feature(commands.Cog):
    """A group of handlers. A method marked `@Feature.listener()` hears the Discord event of its name."""

    core: Core

    def begin_stopping(self) -> None:
        """Have long answers end early. They have a few seconds left."""

    async def close(self) -> None:
        """End whatever it has running. The bot is stopping."""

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
            await self.core.answer(interaction, lambda reply: handler(reply, user))

        return app_commands.ContextMenu(name=handler.menu_label, callback=callback)


def command(description: str, name: str = "") -> Callable[[Handler], app_commands.Command[Any, ..., None]]:
    """Make a method a slash command, whose options are its parameters after the `Reply`."""

    def declare(handler: Handler) -> app_commands.Command[Any, ..., None]:
        @wraps(handler)
        async def callback(feature: Feature, interaction: discord.Interaction, **options: object) -> None:
            await feature.core.answer(interaction, partial(handler, feature, **options))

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
