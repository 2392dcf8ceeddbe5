"""Telling Discord about the slash commands, in every language, when they have changed."""

import hashlib
import json
import logging
from http import HTTPStatus
from typing import Any

import discord
from discord import app_commands

from bot.delivery.failures import bounded
from bot.i18n import ENGLISH, LOCALES, language_for, speaker
from bot.storage.database import Database
from bot.storage.locks import NOWHERE

log = logging.getLogger(__name__)
_NOTE = "commands"
_ENTRY_POINT = 4
# Discord shows a mention of a command in English, so a command that is renamed could not be found by it.
_NAMES = {
    app_commands.TranslationContextLocation.command_name,
    app_commands.TranslationContextLocation.parameter_name,
}
_INSTALLATION_PAGE = "the Installation page at https://discord.com/developers/applications"


class Translator(app_commands.Translator):
    """Looks each description up in the catalogues; a choice may bring a `say` function."""

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        language = language_for(str(locale))
        is_name = context.location in _NAMES and not isinstance(context.data, app_commands.ContextMenu)
        if language == ENGLISH or is_name:
            return None
        _ = speaker(language)
        text: str = string.extras["say"](_) if "say" in string.extras else _(string.message)
        return None if text == string.message else text


async def sync_commands(tree: app_commands.CommandTree[Any], db: Database) -> dict[str, int]:
    """Return each command's id."""
    translator = Translator()
    await tree.set_translator(translator)
    commands = tree.get_commands()
    digest = _digest([command.to_dict(tree) for command in commands])
    async with db.read() as tx:
        synced = await tx.notes.get(_NOTE)
    client = tree.client
    # Asking Discord as well covers a database that has moved to another application.
    known = await client.http.get_global_commands(client.application_id)
    # Discord gives an application with Activities a command of its own, and refuses a list without it.
    entry_points = [each for each in known if each.get("type") == _ENTRY_POINT]
    names = {each["name"] for each in known if each not in entry_points}
    if synced != digest or names != {command.name for command in commands}:
        wanted = [await command.get_translated_payload(tree, translator) for command in commands]
        try:
            known, is_whole = await _upload(client, wanted, entry_points)
        except (discord.HTTPException, TimeoutError) as error:
            state = "The commands stay as they were" if names else "The bot has no commands"
            log.error("%s until the next start, as Discord refuses: %r. %s", state, error, _advice(error))
        else:
            async with db.write(NOWHERE) as tx:
                await tx.notes.set(_NOTE, digest if is_whole else "")
            log.info("Synced %d commands", len(wanted))
    return {each["name"]: int(each["id"]) for each in known if each.get("type") != _ENTRY_POINT}


def _digest(commands: list[dict[str, Any]]) -> str:
    """Sum up the English commands and the catalogues' bytes, so that a usual start parses no catalogue."""
    digest = hashlib.sha256(json.dumps(commands, sort_keys=True).encode())
    for path in sorted(LOCALES.glob("*.po")):
        digest.update(path.name.encode() + path.read_bytes())
    return digest.hexdigest()


async def _upload(client: discord.Client, wanted: list[Any], kept: list[Any]) -> tuple[list[Any], bool]:
    """Return the commands that Discord now has, and whether it took them for both kinds of install."""

    async def upload(commands: list[Any]) -> list[Any]:
        async with bounded(client):  # the limit on new commands lasts up to a day
            return await client.http.bulk_upsert_global_commands(client.application_id or 0, commands + kept)

    try:
        return await upload(wanted), True
    except discord.HTTPException as error:
        if error.status != HTTPStatus.BAD_REQUEST:
            raise
    known = await upload([_for_servers_only(each) for each in wanted])
    log.warning(
        "The commands work only in servers and in DMs with the bot. For other chats, tick User Install on "
        "%s, and start again.",
        _INSTALLATION_PAGE,
    )
    return known, False


def _advice(error: Exception) -> str:
    if isinstance(error, discord.HTTPException) and error.status == HTTPStatus.BAD_REQUEST:
        return f"Tick both Guild Install and User Install on {_INSTALLATION_PAGE}, and start again."
    return "Start again later. Discord's limit on new commands can last for a day."


def _for_servers_only(command: dict[str, Any]) -> dict[str, Any]:
    contexts = [
        each for each in command["contexts"] if each != app_commands.AppCommandContext.PRIVATE_CHANNEL
    ]
    return command | {"contexts": contexts, "integration_types": [app_commands.AppInstallationType.GUILD]}
