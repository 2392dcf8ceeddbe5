"""What `uttt setup` would change in a Discord application."""

from base64 import b64encode
from collections.abc import Iterator
from typing import Any, NamedTuple

import discord

from bot.ui.links import GUILD_INSTALL, PERMISSIONS, SCOPES, USER_INSTALL
from rendering.icon import render_icon

DESCRIPTION = (
    "Ultimate Tic-Tac-Toe: nine boards in one game. Challenge a friend, play the AI, solve the daily puzzle "
    "and climb the leaderboard. Type /help to start."
)
CODE_GRANT = (
    "no link can add the bot while Requires OAuth2 Code Grant is on. Turn it off on the portal's Bot page."
)
NO_COMMANDS = "no command reaches the bot, since an Interactions Endpoint URL is set"
NO_INSTALL = "Discord's Add App button does not add the bot with all that it needs"
Payload = dict[str, Any]


class Change(NamedTuple):
    summary: str  # it completes "I will"
    bodies: list[Payload]  # each is sent only if Discord has refused those before it
    replaces: bool  # something that the host has set
    otherwise: str = ""  # what does not work without it


def changes_to(application: Payload) -> Iterator[Change]:
    """An application that is set up has none."""
    if installs := change_to_installs(application):
        yield installs
    if application.get("interactions_endpoint_url"):
        summary = "remove the Interactions Endpoint URL, which keeps every command from the bot"
        # The OpenAPI description allows the first, and the manual only text.
        yield Change(summary, [{"interactions_endpoint_url": each} for each in (None, "")], True, NO_COMMANDS)
    is_ours = application["description"] == DESCRIPTION
    # Discord names an icon by a hash of its own, so only the description shows that the icon may be ours.
    if not (application["icon"] and is_ours):
        icon = f"data:image/png;base64,{b64encode(render_icon()).decode()}"
        summary = "replace its icon with a board" if application["icon"] else "give it an icon"
        yield Change(summary, [{"icon": icon}], bool(application["icon"]))
    if not is_ours:
        summary = "replace its description" if application["description"] else "give it a description"
        # Discord's OpenAPI description asks for the first form, and its manual for the second.
        bodies: list[Payload] = [{"description": {"default": DESCRIPTION}}, {"description": DESCRIPTION}]
        yield Change(summary, bodies, bool(application["description"]))


def change_to_installs(application: Payload) -> Change | None:
    """Add what is missing. Further permissions, such as Manage Roles for the champion, stay."""
    config, wanted, additions, is_customised = (
        application.get("integration_types_config") or {},
        {},
        [],
        False,
    )
    for install, place in ((GUILD_INSTALL, "servers"), (USER_INSTALL, "accounts")):
        given = (config.get(str(install)) or {}).get("oauth2_install_params") or {}
        scopes, permissions = set(given.get("scopes", ())), int(given.get("permissions", 0))
        is_customised |= bool(permissions or scopes - {"applications.commands"})
        lacking = discord.Permissions(PERMISSIONS.value & ~permissions if install == GUILD_INSTALL else 0)
        if names := ", ".join(_name_of(flag) for flag, is_lacking in lacking if is_lacking):
            additions.append(f"let people add the bot to {place}, where it asks for {names}")
        elif not scopes.issuperset(SCOPES[install]):
            additions.append(f"let people add the bot to {place}")
        parameters = {
            "scopes": sorted({*scopes, *SCOPES[install]}),
            "permissions": permissions | lacking.value,
        }
        wanted[str(install)] = {"oauth2_install_params": parameters}
    body = {"integration_types_config": wanted}
    return Change("; and ".join(additions), [body], is_customised, NO_INSTALL) if additions else None


def _name_of(flag: str) -> str:
    """Return a permission's name in Discord's settings. discord.py has an older one for View Channel."""
    return flag.replace("read_messages", "view_channel").replace("_", " ").title().replace(" In ", " in ")
