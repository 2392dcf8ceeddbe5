"""The part of `/settings` that is about the leaderboard: its champion, its export and its reset."""

import discord

from bot.features.leaderboard import buttons
from bot.features.leaderboard.chores.roles import move_role
from bot.features.leaderboard.screens.champions import honours_panel
from bot.features.leaderboard.service import export, settings
from bot.interactions.feature import Feature, handles
from bot.interactions.reply import Reply
from bot.ui.panel import Panel, small


class LeaderboardSettings(Feature):
    @handles(buttons.OPEN_HONOURS)
    async def show_honours(self, reply: Reply) -> None:
        guild = _managed_guild(reply)
        # The manager may just have put a fault right, and should see at once whether that worked.
        await move_role(self.core, guild)
        await reply.show(honours_panel(reply.speaker, await settings.honours(reply.request), guild))

    @handles(buttons.SET_PODIUM_CHANNEL)
    async def set_podium_channel(self, reply: Reply, channel_id: str) -> None:
        await settings.set_podium_channel(reply.request, int(channel_id) if channel_id else None)
        await self.show_honours(reply)

    @handles(buttons.SET_CHAMPION_ROLE)
    async def set_champion_role(self, reply: Reply, role_id: str) -> None:
        chosen, own = int(role_id) if role_id else None, reply.interaction.permissions
        role = _managed_guild(reply).get_role(chosen or 0)
        outranks = role is not None and not (own.administrator or role.permissions <= own)
        await settings.set_champion_role(reply.request, chosen, outranks_asker=outranks)
        await self.show_honours(reply)

    @handles(buttons.EXPORT_LEADERBOARD)
    async def export(self, reply: Reply) -> None:
        reply.count_as_costly()
        _ = reply.speaker
        panel = Panel().text(
            _("This server's leaderboards and rated games."),
            small(_("An apostrophe keeps a spreadsheet from reading a name or an id as something else.")),
        )
        for name, content in (
            await export.files(reply.request, reply.interaction.filesize_limit, str(reply.interaction.locale))
        ).items():
            panel.download(name, content)
        await reply.private(panel)

    @handles(buttons.ASK_TO_RESET_LEADERBOARD)
    async def ask_to_reset(self, reply: Reply) -> None:
        reply.request.require_manager()
        _ = reply.speaker
        question = _(
            "Reset this server's leaderboard? "
            "All ratings, past months with their titles, and the hall of fame are erased for good. "
            "Games, and each player's wins and losses, are kept."
        )
        # Translators: A button. At most 34 characters.
        await reply.confirm(question, _("Reset"), buttons.RESET_LEADERBOARD())

    @handles(buttons.RESET_LEADERBOARD)
    async def reset(self, reply: Reply) -> None:
        await settings.reset_leaderboard(reply.request)
        _ = reply.speaker
        await reply.show(_("The leaderboard is reset."))


def _managed_guild(reply: Reply) -> discord.Guild:
    reply.request.require_manager()
    assert reply.interaction.guild
    return reply.interaction.guild
