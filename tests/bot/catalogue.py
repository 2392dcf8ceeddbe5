"""Every phrase that the bot can say. `python -m tests.bot.catalogue CODE` starts or updates a language."""

import ast
import sys
from pathlib import Path

from babel.messages import Catalog, pofile
from discord import AppCommandType

from bot.client import Bot
from bot.i18n import LOCALES
from bot.settings import Settings

ROOT = Path(__file__).parents[2]
MARKERS = {"_", "N_", "gettext", "speaker", "PlayerError", "StaleError", "user_command"}


def _marked(source):
    """Babel's own extractor misses calls inside f-strings."""
    for call in ast.walk(ast.parse(source)):
        if isinstance(call, ast.Call):
            name = getattr(call.func, "id", None) or getattr(call.func, "attr", None)
            texts = [argument.value for argument in call.args if isinstance(argument, ast.Constant)]
            if name == "plural":
                yield tuple(texts[:2])
            elif name in MARKERS and texts:
                yield texts[0]


def phrases():
    catalog = Catalog()
    for path in (*ROOT.glob("bot/**/*.py"), *ROOT.glob("rendering/*.py")):
        for message in _marked(path.read_text(encoding="utf-8")):
            catalog.add(message)
    for command in Bot(Settings()).tree.get_commands(type=AppCommandType.chat_input):
        options = (
            text for option in command.parameters for text in (option.display_name, option.description)
        )
        for text in (command.name, command.description, *options):
            catalog.add(text)
    return catalog


def read(code):
    with (LOCALES / f"{code}.po").open("rb") as source:
        return pofile.read_po(source)


def update(code):
    path = LOCALES / f"{code}.po"
    old = read(code) if path.exists() else Catalog()
    new = Catalog(locale=code.replace("-", "_"), fuzzy=False)
    for message in phrases():
        if message.id:
            new.add(message.id, known.string if (known := old.get(message.id)) else None)
    header = f"Language: {new.locale}\\nPlural-Forms: {new.plural_forms}\\n"
    header += "Content-Type: text/plain; charset=utf-8\\n"
    with path.open("wb") as target:
        target.write(f'msgid ""\nmsgstr "{header}"\n\n'.encode())
        pofile.write_po(target, new, width=0, omit_header=True, sort_output=True)


if __name__ == "__main__":
    update(sys.argv[1])
