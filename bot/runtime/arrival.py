"""Telling the service who an interaction is from, and from where."""

from __future__ import annotations

from typing import TYPE_CHECKING

import discord

from bot.i18n import language_for
from bot.model.people import Person
from bot.service.context import Place, Request

if TYPE_CHECKING:
    from bot.runtime.reply import Interaction

_GUILD_INSTALL = 0


def request_of(interaction: Interaction) -> Request:
    bot, user = interaction.client, interaction.user
    return Request(
        bot.db,
        bot.settings,
        bot.process,
        bot.now(),
        Person(user.id, user.display_name, user.name),
        _place_of(interaction),
        manager=interaction.permissions.manage_guild or interaction.permissions.administrator,
    )


def _place_of(interaction: Interaction) -> Place:
    # The public `is_user_integration` is true only for the one who installed, not for their opponent.
    owners = interaction._integration_owners
    # A server can also add the commands without the bot, which then has no more access than a guest.
    is_member = interaction.client.get_guild(interaction.guild_id or 0) is not None
    in_server = is_member and (not owners or _GUILD_INSTALL in owners)
    channel, allowed = interaction.channel, interaction.app_permissions
    may_send = (
        allowed.send_messages_in_threads if isinstance(channel, discord.Thread) else allowed.send_messages
    )
    may_post = allowed.administrator or (allowed.view_channel and may_send and allowed.attach_files)
    return Place(
        channel_id=interaction.channel_id or 0,
        parent_id=channel.parent_id if isinstance(channel, discord.Thread) else None,
        guild_id=interaction.guild_id,
        server_id=interaction.guild_id if in_server else None,
        reachable=(in_server and may_post) or interaction.context.dm_channel,
        alone=interaction.context.dm_channel,
        can_thread=in_server
        and isinstance(channel, discord.TextChannel)
        and allowed.create_public_threads
        and allowed.send_messages_in_threads,
        language=language_for(str(interaction.guild_locale or interaction.locale)),
    )
