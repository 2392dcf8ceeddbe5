"""Telling Discord about the slash commands, in every language, when they have changed."""

import hashlib
import json
import logging
from collections.abc import Mapping
from typing import Any

import discord
from discord import app_commands

from bot.delivery.failures import bounded
from bot.i18n import ENGLISH, LOCALES, language_for, speaker
from bot.storage.database import Database
from bot.storage.locks import NOWHERE
from bot.ui.links import INSTALLS, SCOPES, USER_INSTALL

log = logging.getLogger(__name__)
_NOTE = "commands"
_ENTRY_POINT = 4
# Discord shows a mention of a command in English, so a command that is renamed could not be found by it.
_NAMES = {
    app_commands.TranslationContextLocation.command_name,
    app_commands.TranslationContextLocation.parameter_name,
}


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


async def sync_commands(tree: app_commands.CommandTree[Any], db: Database, ids: dict[str, int]) -> None:
    """Note each command's id in `ids`, even if the sync then raises one of `DISCORD_ERRORS`."""
    client, translator = tree.client, Translator()
    await tree.set_translator(translator)
    async with bounded(client):
        installs = installs_allowed_by(await client.http.application_info())
        # Asking Discord covers a database that has moved to another application.
        known = await client.http.get_global_commands(client.application_id)
    ids |= _ids(known)
    wanted = fitted([command.to_dict(tree) for command in tree.get_commands()], installs)
    digest = _digest(wanted)
    async with db.read() as tx:
        synced = await tx.notes.get(_NOTE)
    if synced != digest or _ids(known).keys() != {each["name"] for each in wanted}:
        translated = [await each.get_translated_payload(tree, translator) for each in tree.get_commands()]
        # Discord gives an application with Activities a command of its own, and refuses a list without it.
        entry_points = [each for each in known if each.get("type") == _ENTRY_POINT]
        async with bounded(client):  # the limit on new commands lasts up to a day
            known = await client.http.bulk_upsert_global_commands(
                client.application_id, fitted(translated, installs) + entry_points
            )
        ids |= _ids(known)
        async with db.write(NOWHERE) as tx:
            await tx.notes.set(_NOTE, digest)
        log.info("Synced %d commands", len(wanted))
    for missing in SCOPES.keys() - installs:
        log.warning("The application allows no %s. Run `uttt setup`, and start again.", INSTALLS[missing])


def installs_allowed_by(application: Mapping[str, Any]) -> set[int]:
    return set(map(int, application.get("integration_types_config") or SCOPES))


def fitted(commands: list[Any], installs: set[int]) -> list[Any]:
    """Discord refuses every command if one names a kind of install that the application does not allow."""
    unreachable = () if USER_INSTALL in installs else (app_commands.AppCommandContext.PRIVATE_CHANNEL,)
    return [
        command
        | {
            "integration_types": allowed,
            "contexts": [each for each in command["contexts"] if each not in unreachable],
        }
        for command in commands
        if (allowed := [each for each in command["integration_types"] if each in installs])
    ]


def _ids(commands: list[Any]) -> dict[str, int]:
    return {each["name"]: int(each["id"]) for each in commands if each.get("type") != _ENTRY_POINT}


def _digest(commands: list[dict[str, Any]]) -> str:
    """Sum up the English commands and the catalogues' bytes, so that a usual start parses no catalogue."""
    digest = hashlib.sha256(json.dumps(commands, sort_keys=True).encode())
    for path in sorted(LOCALES.glob("*.po")):
        digest.update(path.name.encode() + path.read_bytes())
    return digest.hexdigest()
