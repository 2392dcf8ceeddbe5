"""A month's podium, and the settings that go with it."""

import discord
from discord import ChannelType, ui

from bot.features.leaderboard import buttons
from bot.features.leaderboard.model.honours import Honours, RoleFault
from bot.features.leaderboard.screens.leaderboard import leaderboard_button, month_name, table_line
from bot.features.leaderboard.service.champions import Podium
from bot.i18n import N_, Speaker
from bot.ui import actions, words
from bot.ui.panel import Panel, button, small

_ROLE_FAULTS = {
    RoleFault.GONE: N_("It has been deleted. Choose another."),
    RoleFault.MANAGED: N_("Discord or another app decides who has it. Choose another."),
    RoleFault.NO_PERMISSION: N_("I need the Manage Roles permission."),
    RoleFault.TOO_HIGH: N_("It is not below my own role. Drag mine above it in the server's list of roles."),
    RoleFault.TWO_FACTOR: N_("This server requires two-factor authentication, which my host has not set up."),
    RoleFault.REFUSED: N_("Discord refused. I need Manage Roles, and a role of my own above that one."),
}


def podium_panel(_: Speaker, podium: Podium) -> Panel:
    month = month_name(_, podium.month)
    names = words.together(_, [words.listed_name(_, podium.names, user_id) for user_id in podium.champions])
    if len(podium.champions) == 1:
        title = _("👑 **{player} is the champion of {month}!**", player=names, month=month)
    elif podium.champions:
        title = _("👑 **{names} share the title of {month}!**", names=names, month=month)
    else:
        title = _("**The title of {month} goes to nobody:** nobody was above 1000.", month=month)
    panel = Panel(plain=True).text(
        title,
        *(table_line(row, words.listed_name(_, podium.names, row.rating.user_id)) for row in podium.rows),
        _("A new month has begun, and everyone starts level. `/challenge` someone!"),
        small(_("The month's rating, then won–drawn–lost")),
        small(_role_fault(_, podium.role_fault)),
    )
    return panel.row(leaderboard_button(_, podium.month))


def _role_fault(_: Speaker, fault: RoleFault | None) -> str | None:
    return _("⚠️ I cannot give the champion's role. {why}", why=_(_ROLE_FAULTS[fault])) if fault else None


def honours_panel(_: Speaker, honours: Honours, guild: discord.Guild) -> Panel:
    channel, role = guild.get_channel(honours.channel_id or 0), guild.get_role(honours.role_id or 0)
    panel = Panel(colour=words.BLUE).text(
        "### " + _("Champion of the month"),
        _("A month ends at midnight UTC. Whoever then leads its table, above 1000, is its champion."),
    )
    panel.text(_("**Channel for the podium**"), _channel_fault(_, honours, channel)).row(
        ui.ChannelSelect(
            custom_id=buttons.SET_PODIUM_CHANNEL(),
            placeholder=_("None: I post nothing"),
            channel_types=[ChannelType.text, ChannelType.news],
            min_values=0,
            default_values=[discord.Object(channel.id)] if channel else [],
        )
    )
    panel.text(_("**Role for the current champion**"), _role_fault(_, honours.role_fault)).row(
        ui.RoleSelect(
            custom_id=buttons.SET_CHAMPION_ROLE(),
            placeholder=_("No role"),
            min_values=0,
            default_values=[role] if role else [],
        )
    )
    return panel.row(button(_("Back"), actions.OPEN_SETTINGS()))


def _channel_fault(_: Speaker, honours: Honours, channel: discord.abc.GuildChannel | None) -> str | None:
    if channel is None:
        return _("⚠️ That channel is gone. Choose another.") if honours.channel_id else None
    allowed = channel.permissions_for(channel.guild.me)
    if not (allowed.view_channel and allowed.send_messages):
        return _("⚠️ I cannot post there. I need the View Channel and Send Messages permissions.")
    return _("⚠️ Discord refused the last podium that I posted there.") if honours.channel_refused else None
