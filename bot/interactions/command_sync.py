"""Telling Discord about the slash commands, in every language, when they have changed."""

import hashlib
import json
import logging
from typing import Any

import discord
from discord import app_commands

from bot.i18n import ENGLISH, language_for, speaker
from bot.storage.database import Database
from bot.storage.locks import NOWHERE

log = logging.getLogger(__name__)
_NOTE = "commands"


class Translator(app_commands.Translator):
    """Looks each name and description up in the catalogues; a choice may bring a `say` function."""

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        language = language_for(str(locale))
        if language == ENGLISH:
            return None
        _ = speaker(language)
        text: str = string.extras["say"](_) if "say" in string.extras else _.gettext(string.message)
        return None if text == string.message else text


async def sync_commands(tree: app_commands.CommandTree[Any], db: Database) -> dict[str, int]:
    """Return each command's id."""
    translator = Translator()
    await tree.set_translator(translator)
    wanted = [await command.get_translated_payload(tree, translator) for command in tree.get_commands()]
    digest = hashlib.sha256(json.dumps(wanted, sort_keys=True).encode()).hexdigest()
    async with db.read() as tx:
        synced = await tx.notes.get(_NOTE)
    # Asking Discord as well covers a database that has moved to another application.
    known = await tree.fetch_commands()
    if synced != digest or {command.name for command in known} != {each["name"] for each in wanted}:
        known = await tree.sync()
        async with db.write(NOWHERE) as tx:
            await tx.notes.set(_NOTE, digest)
        log.info("Synced %d commands", len(known))
    return {command.name: command.id for command in known}
