"""What can be wrong with a translation. A phrase that is missing, or no longer used, is not a fault."""

import re
from collections import Counter
from string import Formatter

from rich.cells import cell_len

from bot.i18n import split_forms
from tests.bot.catalogue.phrases import phrases

_GRID = "bot/model/grid.py"
_STAND_INS = {"side": "X", "when": "in 59 minutes"}  # for measuring; any other value counts as two digits


def _fields(text):
    return [(name, form) for _, name, form, _ in Formatter().parse(text) if name is not None]


def _kept(text):
    """Return what has to come through a translation, by what it is called."""
    return {
        "placeholders": {name for name, _ in _fields(text)},
        "text in backticks": set(re.findall(r"`[^`]+`", text)),
        "bold": Counter(re.findall(r"\*\*", text)),
        "line breaks": text.count("\n"),
    }


def _grid_names(catalogue, wanted):
    """Return the forms of each board's and each cell's name, by the placeholder that they fill."""
    names = {"board_name": [], "cell_name": []}
    for key, use in wanted.items():
        if use.places[0][0] == _GRID:
            usual, forms = split_forms(catalogue.texts.get(key, key[1:])[0])
            names[f"{key[1].split()[-1]}_name"].append({"": usual, **forms})
    return names


def _width(text, names):
    """Return its length as shown, with the longest names filled in. A Japanese character counts as two."""
    shown = ""
    for literal, name, form, _ in Formatter().parse(text.replace("**", "")):
        fills = [each.get(form, each[""]) for each in names.get(name, [])] or [_STAND_INS.get(name, "00")]
        shown += literal + (max(fills, key=cell_len) if name else "")
    return cell_len(shown)


def _of_text(text, english, use, code, names, known_forms):
    kept, wanted = _kept(text), _kept(english)
    yield from (f"its {part} should match the English" for part in kept if kept[part] != wanted[part])
    if "|" in text:
        yield "a form is written as |name=text"
    for name, form in _fields(text):
        if form and use.places[0][0].startswith("rendering/"):
            yield f"{{{name}}} is a digit or a side, which has no forms"
        elif form and not (
            all(form in each for each in names[name]) if name in names else form in known_forms
        ):
            yield f"the form {form} is not listed for {{{name}}}"
    if use.limit and (width := _width(text, names)) > use.limit:
        yield f"it takes {width} characters, of at most {use.limit}"


def faults(catalogue):
    """Yield the key of each faulty translation, with what is wrong."""
    wanted, plural_forms = phrases(), catalogue.plural_forms
    names = _grid_names(catalogue, wanted)
    # The names of months come with the form `gen`.
    known_forms = {"gen"}.union(*(split_forms(text)[1] for each in catalogue.texts.values() for text in each))
    for key, use in wanted.items():
        if (texts := catalogue.texts.get(key)) is None:
            continue
        english, forms = (key[1], 1) if isinstance(key[1], str) else (key[1][1], plural_forms)
        found = [] if len(texts) == forms else [f"it has {len(texts)} plural forms, not {forms}"]
        for usual, others in map(split_forms, texts):
            for text in (usual, *others.values()):
                try:
                    found += _of_text(text, english, use, catalogue.code, names, known_forms)
                except ValueError:
                    found.append("its braces do not match")
        yield from ((key, fault) for fault in dict.fromkeys(found))
