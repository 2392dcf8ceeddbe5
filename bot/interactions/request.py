"""Telling the service who an interaction is from, and from where."""

from typing import Any

import discord

from bot.discord_internals import installs_of
from bot.i18n import language_for
from bot.model.clock import SECOND
from bot.model.people import Person
from bot.service.context import Context, NamedUser, Origin, Request
from bot.ui.links import GUILD_INSTALL, USER_INSTALL


def request_of(interaction: discord.Interaction, context: Context, **facts: Any) -> Request:
    """`facts` are further fields of the request, which the interaction itself does not tell."""
    user, allowed = interaction.user, interaction.permissions
    return Request(
        **vars(context),
        actor=Person(user.id, user.display_name, user.name),
        origin=_origin_of(interaction),
        language=language_for(str(interaction.locale)),
        manager=allowed.manage_guild or allowed.administrator,
        moderator=allowed.manage_guild or allowed.administrator or allowed.moderate_members,
        has_commands=installs_of(interaction) != {USER_INSTALL} or interaction.is_user_integration(),
        drawn_at=_drawn_at(interaction, context.now),
        **facts,
    )


def _drawn_at(interaction: discord.Interaction, now: int) -> int | None:
    """Only the message's age is taken from Discord, since its clock and ours may differ."""
    if (message := interaction.message) is None:
        return None
    age = interaction.created_at - (message.edited_at or message.created_at)
    return now - round(age.total_seconds() * SECOND)


def named_user(interaction: discord.Interaction, user: discord.abc.User | None) -> NamedUser | None:
    if user is None:
        return None
    can_see = not interaction.guild_id or (isinstance(user, discord.Member) and _can_see(interaction, user))
    return NamedUser(user.id, user.bot, user == interaction.client.user, can_see, user.display_name)


def chosen_user(interaction: discord.Interaction, user_id: int) -> NamedUser:
    """Describe the one whom a menu of users names, from what Discord sends along with the choice."""
    data: Any = interaction.data
    resolved = data.get("resolved", {})
    user, member = (resolved.get(kind, {}).get(str(user_id)) for kind in ("users", "members"))
    allowed = discord.Permissions(int(member["permissions"])) if member and "permissions" in member else None
    can_see = allowed is None or allowed.view_channel or allowed.administrator
    is_this_bot = interaction.client.user is not None and user_id == interaction.client.user.id
    return NamedUser(
        user_id,
        bool(user and user.get("bot")),
        is_this_bot,
        can_see and bool(member or not interaction.guild_id),
        (member or {}).get("nick") or (user or {}).get("global_name") or (user or {}).get("username"),
    )


def _can_see(interaction: discord.Interaction, member: discord.Member) -> bool:
    allowed = member.resolved_permissions
    if allowed is None and (channel := interaction.client.get_channel(interaction.channel_id or 0)):
        allowed = channel.permissions_for(member) if isinstance(channel, discord.abc.GuildChannel) else None
    return allowed is None or allowed.view_channel or allowed.administrator


def _origin_of(interaction: discord.Interaction) -> Origin:
    owners = installs_of(interaction)
    # A server can also add the commands without the bot, which then has no more access than a guest.
    is_member = interaction.client.get_guild(interaction.guild_id or 0) is not None
    in_server = is_member and (not owners or GUILD_INSTALL in owners)
    channel, allowed = interaction.channel, interaction.app_permissions
    may_send = (
        allowed.send_messages_in_threads if isinstance(channel, discord.Thread) else allowed.send_messages
    )
    may_post = allowed.administrator or (allowed.view_channel and may_send and allowed.attach_files)
    has_threads = in_server and isinstance(channel, discord.TextChannel) and allowed.send_messages_in_threads
    is_news = isinstance(channel, discord.TextChannel) and channel.is_news()  # it has only public threads
    return Origin(
        channel_id=interaction.channel_id or 0,
        parent_id=channel.parent_id if isinstance(channel, discord.Thread) else None,
        guild_id=interaction.guild_id,
        server_id=interaction.guild_id if in_server else None,
        reachable=(in_server and may_post) or interaction.context.dm_channel,
        alone=interaction.context.dm_channel,
        can_thread=has_threads and allowed.create_public_threads,
        can_thread_privately=has_threads and allowed.create_private_threads and not is_news,
        language=language_for(str(interaction.guild_locale or interaction.locale)),
    )
