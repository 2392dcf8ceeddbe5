"""Languages. Each `locales/CODE.po` is one, read as it is, so a new language needs no code.

A translation may list other forms of itself, as in `mittleres Brett|dat=mittleren Brett`, and a sentence
may ask for one, as in `Spiele auf dem {board_name:dat}.` The names of the forms are the translator's own.
"""

import re
import sys
from collections.abc import Callable, Mapping
from functools import cache
from gettext import c2py
from pathlib import Path
from string import Formatter
from typing import Self

LOCALES = Path(__file__).parent / "locales"
ENGLISH = "en"
LANGUAGES = (ENGLISH, *sorted(path.stem for path in LOCALES.glob("*.po")))
# Nothing but markup and emoji, since the start or since the end of a sentence.
_SENTENCE_START = re.compile(r"(?:^|[.!?]\** )[^\w.,:;()“”«»„]*$")

English = str | tuple[str, str]  # a text, or its singular and plural
Key = tuple[str | None, English]  # the first part tells two senses of one English text apart


def N_(template: str) -> str:  # noqa: N802 (gettext's usual name)
    """Mark text for the catalogues that is translated later."""
    return template


class Phrase:
    """Text whose reader, and so whose language, is not known yet."""

    def __init__(self, template: English, **values: object) -> None:
        self.template = template
        self.values = values


class Inflected(str):
    """Translated text, with any other forms that it takes within a sentence."""

    forms: Mapping[str, str] = {}

    @classmethod
    def in_forms(cls, text: str, forms: Mapping[str, str]) -> Self:
        said = cls(text)
        said.forms = forms
        return said


def split_forms(translation: str) -> tuple[str, dict[str, str]]:
    """Return a translation's usual form, and its others by name.

    >>> split_forms("die KI|dat=der KI")
    ('die KI', {'dat': 'der KI'})
    """
    usual, *others = re.split(r"\|(\w+)=", translation)
    return usual, dict(zip(others[::2], others[1::2], strict=True))


class Speaker:
    """Says things in one language, or in English where that has no translation. By custom it is named `_`."""

    def __init__(
        self, language: str, translations: Mapping[Key, tuple[str, ...]], plural_form: Callable[[int], int]
    ) -> None:
        self.language = language
        self.locale = language.replace("-", "_")  # as Babel writes it
        self._translations, self._plural_form = translations, plural_form

    def gettext(self, template: str, sense: str | None = None) -> str:
        """Return the translation with its placeholders still in it."""
        return self._translations.get((sense, template), (template,))[0]

    def __call__(self, template: str, **values: object) -> str:
        return self._fill(self.gettext(template), values)

    def sense(self, sense: str, template: str, **values: object) -> str:
        """Say a text that another language may word differently here than where else it is used."""
        return self._fill(self.gettext(template, sense), values)

    def plural(self, one: str, many: str, count: int, **values: object) -> str:
        """Both texts must show `{count}`, since the form for one also serves 21 in Russian."""
        forms = self._translations.get((None, (one, many)))
        text = forms[self._plural_form(count)] if forms else one if count == 1 else many
        return self._fill(text, {"count": count, **values})

    def say(self, phrase: Phrase) -> str:
        if isinstance(phrase.template, str):
            return self(phrase.template, **phrase.values)
        return self.plural(*phrase.template, **phrase.values)  # type: ignore[arg-type]

    def capital(self, text: str) -> str:
        first = text[:1].replace("i", "İ") if self.language == "tr" else text[:1]
        return first.upper() + text[1:]

    def _fill(self, translation: str, values: Mapping[str, object]) -> Inflected:
        if "|" not in translation:
            return Inflected(self._format(translation, values))
        usual, others = split_forms(translation)
        forms = {name: self._format(text, values) for name, text in others.items()}
        return Inflected.in_forms(self._format(usual, values), forms)

    def _format(self, template: str, values: Mapping[str, object]) -> str:
        text = ""
        for literal, name, form, _conversion in Formatter().parse(template):
            text += literal
            value = values[name] if name else ""
            value = self.say(value) if isinstance(value, Phrase) else value
            if isinstance(value, Inflected):
                word = value.forms.get(form or "", value)
                text += self.capital(word) if _SENTENCE_START.search(text) else word
            else:  # a name or a number has one form, and keeps its case
                text += str(value)
        return text


def language_for(locale: str) -> str:
    """Our closest language to one of Discord's locales, such as `nl` or `es-419`."""
    return next((code for code in (locale, locale.partition("-")[0]) if code in LANGUAGES), ENGLISH)


@cache
def own_name(language: str) -> str:
    """Return what a language calls itself. That is its catalogue's first line, so a list parses none."""
    if language == ENGLISH:
        return "English"
    with (LOCALES / f"{language}.po").open(encoding="utf-8") as source:
        return source.readline().strip("# \n")


@cache
def speaker(language: str) -> Speaker:
    """The speaker of a language; of English if its catalogue has been removed."""
    if language == ENGLISH or language not in LANGUAGES:
        return Speaker(ENGLISH, {}, int)
    return read_speaker(LOCALES / f"{language}.po")


def read_speaker(path: Path) -> Speaker:
    from babel.messages import pofile

    with path.open("rb") as source:
        catalogue = pofile.read_po(source)
    translations: dict[Key, tuple[str, ...]] = {}
    for message in catalogue:
        texts = (message.string,) if isinstance(message.string, str) else tuple(message.string or ("",))
        if message.id and all(texts) and not message.fuzzy:
            # Interning lets all languages share one copy of the English.
            english = (
                sys.intern(message.id) if isinstance(message.id, str) else (message.id[0], message.id[1])
            )
            translations[message.context, english] = texts
    return Speaker(path.stem, translations, c2py(catalogue.plural_expr))
