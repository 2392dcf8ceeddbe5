"""Giving the champion's role, and taking it back."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import discord

from bot.delivery.failures import DISCORD_ERRORS
from bot.features.leaderboard.model.honours import RoleFault, RoleHolder
from bot.features.leaderboard.service import champions
from bot.interactions.feature import Core
from bot.service.context import Context

log = logging.getLogger(__name__)

REASON = "Champion of the month"
TWO_FACTOR_REQUIRED = 60003


async def move_role(core: Core, guild: discord.Guild) -> RoleFault | None:
    """Give the role to whoever should hold it. Store any fault, and return it."""
    changes = await champions.role_changes(core.context(), guild.id)
    faults = [_fault_of(guild, changes.role_id) if changes.role_id else None]
    faults += [await _set(core, guild, holder, holds=False) for holder in changes.take]
    faults += [await _set(core, guild, holder, holds=True) for holder in changes.give]
    await champions.role_moved(core.context(), guild.id, fault := next(filter(None, faults), None))
    return fault


async def _set(core: Core, guild: discord.Guild, holder: RoleHolder, *, holds: bool) -> RoleFault | None:
    fault = _fault_of(guild, holder.role_id)
    if fault and (holds or fault is not RoleFault.GONE):
        return fault
    change = core.client.http.add_role if holds else core.client.http.remove_role
    try:
        if not fault:
            await change(guild.id, holder.user_id, holder.role_id, reason=REASON)
    except discord.NotFound:  # the member has left, and leaving takes all roles
        holds = False
    except discord.Forbidden as error:
        return RoleFault.TWO_FACTOR if error.code == TWO_FACTOR_REQUIRED else RoleFault.REFUSED
    await champions.set_holding(core.context(), holder, holds=holds)
    return None


@asynccontextmanager
async def roles_taken_back(client: discord.Client, context: Context, user_id: int) -> AsyncIterator[None]:
    """Wrap someone's erasure. Each role gets one try afterwards, since the bot has then forgotten them."""
    held = await champions.roles_of(context, user_id)
    yield
    for each in held:
        try:
            await client.http.remove_role(each.server_id, each.user_id, each.role_id, reason=REASON)
        except DISCORD_ERRORS as error:
            log.warning("Could not take back an erased champion's role: %s", error)


def _fault_of(guild: discord.Guild, role_id: int) -> RoleFault | None:
    """Return what is known to be in the way, so that Discord need not refuse it."""
    role = guild.get_role(role_id)
    if role is None:
        return RoleFault.GONE
    if role.managed or role.is_default():
        return RoleFault.MANAGED
    if not guild.me.guild_permissions.manage_roles:
        return RoleFault.NO_PERMISSION
    return None if role.is_assignable() else RoleFault.TOO_HIGH
