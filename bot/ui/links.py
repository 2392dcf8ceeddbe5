"""The links that add the application to a server or to an account."""

import discord

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    create_private_threads=True,
    attach_files=True,
)
GUILD_INSTALL, USER_INSTALL = 0, 1
INSTALLS = {GUILD_INSTALL: "Guild Install", USER_INSTALL: "User Install"}  # as the portal names them
SCOPES = {GUILD_INSTALL: ("bot", "applications.commands"), USER_INSTALL: ("applications.commands",)}


def server_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=PERMISSIONS, scopes=SCOPES[GUILD_INSTALL])


def account_link(application_id: int) -> str:
    link = discord.utils.oauth_url(application_id, scopes=SCOPES[USER_INSTALL])
    return f"{link}&integration_type={USER_INSTALL}"
