"""Every phrase that the bot can say, with what a translator needs to know about it.

A comment that starts with `Translators:` goes with every phrase in the code that begins on the next line.
If it says "At most 40 characters", the tests hold each translation to that.
"""

import ast
import inspect
import re
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from discord import AppCommandType

from bot.client import Bot
from bot.settings import Settings

ROOT = Path(__file__).parents[3]
MARKERS = {"_", "N_", "gettext", "speaker", "PlayerError", "StaleError", "QuietError", "user_command"}
_COMMENT = re.compile(r"^ *# Translators: (.*\n(?: *#.*\n)*)", re.MULTILINE)
_BUTTON = "A button. At most 34 characters."  # Discord takes 80, but a phone cuts the label short
_OPTION = "In a menu. At most 100 characters."
_DESCRIPTION = "It describes a command or an option. At most 100 characters."
_NOTES = {  # by the function or the keyword that the phrase is given to
    **dict.fromkeys(("button", "link_button", "continue_button"), _BUTTON),
    **dict.fromkeys(("menu", "Choice", "placeholder", "prompt"), _OPTION),
    "user_command": "In a member's Apps menu. At most 32 characters.",
}


@dataclass
class Use:
    """Where a phrase is said, and the notes on it."""

    places: list[tuple[str, int]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def limit(self):
        return min(map(int, re.findall(r"At most (\d+) characters", " ".join(self.notes))), default=None)


def _name(node):
    if isinstance(node, ast.Call):
        return getattr(node.func, "id", None) or getattr(node.func, "attr", None)
    return node.arg if isinstance(node, ast.keyword) else None


def _key(call):
    texts = [argument.value for argument in call.args if isinstance(argument, ast.Constant)]
    if _name(call) == "plural" and texts:
        return None, tuple(texts[:2])
    if _name(call) == "sense":
        return tuple(texts[:2])
    return (None, texts[0]) if _name(call) in MARKERS and texts else None


def marked(source):
    """Yield each phrase's key, line and notes. Babel's own extractor misses calls inside f-strings."""
    comments = {
        source.count("\n", 0, found.end()) + 1: " ".join(re.sub(r"\n *#", " ", found[1]).split())
        for found in _COMMENT.finditer(source)
    }

    def visit(node, notes):
        notes = [*notes, comments.get(getattr(node, "lineno", None)), _NOTES.get(_name(node))]
        if isinstance(node, ast.Call) and (key := _key(node)):
            yield key, node.lineno, list(dict.fromkeys(filter(None, notes)))
        for child in ast.iter_child_nodes(node):
            yield from visit(child, notes)

    return visit(ast.parse(source), [])


def _of_commands():
    for command in Bot(Settings()).tree.get_commands(type=AppCommandType.chat_input):
        code = inspect.unwrap(command.callback).__code__
        place = Path(code.co_filename), code.co_firstlineno
        for part in (command, *command.parameters):
            yield (None, part.description), *place, [_DESCRIPTION]


def _of_sources():
    for path in sorted((*ROOT.glob("bot/**/*.py"), *ROOT.glob("rendering/*.py"))):
        if "cli" not in path.relative_to(ROOT).parts:
            for key, line, notes in marked(path.read_text(encoding="utf-8")):
                yield key, path, line, notes


@cache
def phrases():
    """Return the `Use` of each phrase by its key, in an order that does not depend on where it is said."""
    uses = {}
    for key, path, line, notes in sorted((*_of_sources(), *_of_commands()), key=lambda found: found[1:3]):
        use = uses.setdefault(key, Use())
        use.places.append((path.relative_to(ROOT).as_posix(), line))
        use.notes = sorted({*use.notes, *notes})
    return dict(sorted(uses.items(), key=lambda use: (str(use[0][1]).lstrip("('\""), use[0][0] or "")))
