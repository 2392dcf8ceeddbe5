"""Languages. Each `locales/CODE.po` is one, read as it is, so a new language needs no code."""

from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

LOCALES = Path(__file__).parent / "locales"
ENGLISH = "en"
LANGUAGES = (ENGLISH, *sorted(path.stem for path in LOCALES.glob("*.po")))


def N_(template: str) -> str:  # noqa: N802 (gettext's usual name)
    """Mark text for the catalogues that is translated later."""
    return template


class Phrase:
    """Text whose reader, and so whose language, is not known yet."""

    def __init__(self, template: str, **values: object) -> None:
        self.template = template
        self.values = values


class Speaker:
    """Says things in one language. By custom a speaker is named `_`."""

    def __init__(self, language: str, translations: NullTranslations) -> None:
        self.language = language
        self.gettext = translations.gettext
        self._ngettext = translations.ngettext

    def __call__(self, template: str, **values: object) -> str:
        return self._fill(self.gettext(template), values)

    def plural(self, one: str, many: str, count: int, **values: object) -> str:
        return self._fill(self._ngettext(one, many, count), {"count": count, **values})

    def say(self, phrase: Phrase) -> str:
        return self(phrase.template, **phrase.values)

    def _fill(self, text: str, values: dict[str, object]) -> str:
        said = {key: self.say(value) if isinstance(value, Phrase) else value for key, value in values.items()}
        return text.format(**said)


def language_for(locale: str) -> str:
    """Our closest language to one of Discord's locales, such as `nl` or `es-ES`."""
    return next((code for code in (locale, locale.partition("-")[0]) if code in LANGUAGES), ENGLISH)


@cache
def speaker(language: str) -> Speaker:
    """The speaker of a language; of English if its catalogue has been removed."""
    if language == ENGLISH or language not in LANGUAGES:
        return Speaker(ENGLISH, NullTranslations())
    from babel.messages import mofile, pofile

    compiled = BytesIO()
    with (LOCALES / f"{language}.po").open("rb") as source:
        mofile.write_mo(compiled, pofile.read_po(source))
    compiled.seek(0)
    return Speaker(language, GNUTranslations(compiled))
