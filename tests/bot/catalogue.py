"""Every phrase that the bot can say. `python -m tests.bot.catalogue CODE` starts or updates a language."""

import sys
from pathlib import Path

from babel.messages import Catalog, pofile
from babel.messages.extract import extract_from_dir

from bot import commands
from bot.i18n import LOCALES

ROOT = Path(__file__).parents[2]
KEYWORDS = {"_": None, "N_": None, "gettext": None, "plural": (1, 2), "PlayerError": None, "StaleError": None}


def phrases():
    catalog = Catalog()
    for package in ("bot", "rendering"):
        for _file, _line, message, _comments, _context in extract_from_dir(ROOT / package, keywords=KEYWORDS):
            catalog.add(message)
    for command in commands.load():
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
    header = f"Language: {new.locale}\\nContent-Type: text/plain; charset=utf-8\\nPlural-Forms: {new.plural_forms}\\n"
    with path.open("wb") as target:
        target.write(f'msgid ""\nmsgstr "{header}"\n\n'.encode())
        pofile.write_po(target, new, width=0, omit_header=True, sort_output=True)


if __name__ == "__main__":
    update(sys.argv[1])
