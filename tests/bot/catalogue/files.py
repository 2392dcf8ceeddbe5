"""Reading and writing a language's catalogue."""

from dataclasses import dataclass, field
from io import BytesIO

from babel import Locale
from babel.messages import Catalog, pofile

from bot.i18n import LOCALES
from tests.bot.catalogue.phrases import phrases

# The words of the game, which a language has to translate the same way everywhere.
GLOSSARY = (
    *("you", "game", "board", "cell", "move", "free move", "line", "send", "tied board", "draw", "resign"),
    *("undo", "challenge", "the AI", "level", "rated", "casual", "rating", "leaderboard", "hall of fame"),
    *("review", "record", "puzzle", "streak", "tournament", "standings", "bye"),
)


@dataclass
class Catalogue:
    code: str
    name: str
    glossary: dict = field(default_factory=dict)
    texts: dict = field(default_factory=dict)  # by key: one text, or one for each plural form
    plural_rule: str | None = None  # the header's Plural-Forms; a new language starts with Babel's

    @property
    def plural_forms(self):
        return self._blank().num_plurals

    def _blank(self):
        catalog = Catalog(locale=self.code.replace("-", "_"))
        if self.plural_rule:
            catalog.mime_headers = [("Plural-Forms", self.plural_rule)]
        return catalog

    @classmethod
    def read(cls, code, folder=LOCALES):
        """Return the language's catalogue, or an empty one if it has none yet."""
        path = folder / f"{code}.po"
        if not path.exists():
            return cls(code, Locale.parse(code, sep="-").display_name.title())
        with path.open("rb") as source:
            stored = pofile.read_po(source)
        name, *lines = (line.strip("# ") for line in stored.header_comment.splitlines())
        glossary = {
            word.strip(): ours.strip() for word, _, ours in (line.partition("=") for line in lines) if ours
        }
        texts = {
            (message.context, message.id): message.string if message.pluralizable else (message.string,)
            for message in stored
            if message.id and not message.fuzzy
        }
        translated = {key: each for key, each in texts.items() if all(each)}
        return cls(code, name, glossary, translated, stored.plural_forms)

    def missing(self):
        return [key for key in phrases() if key not in self.texts]

    def write(self, folder=LOCALES):
        """Write every phrase of today's source, and no others."""
        catalog, body = self._blank(), BytesIO()
        for (sense, english), use in phrases().items():
            texts = self.texts.get((sense, english))
            message = catalog.add(
                english,
                texts[0] if texts and isinstance(english, str) else texts,
                auto_comments=use.notes,
                context=sense,
            )
            message.flags.clear()
        pofile.write_po(body, catalog, width=0, omit_header=True)
        header = [
            f"# {self.name}",
            "#",
            "# Glossary:",
            *(
                f"#   {word} = {ours}".rstrip()
                for word, ours in (dict.fromkeys(GLOSSARY, "") | self.glossary).items()
            ),
            'msgid ""',
            'msgstr ""',
            f'"Language: {catalog.locale}\\n"',
            f'"Plural-Forms: {catalog.plural_forms}\\n"',
            '"Content-Type: text/plain; charset=utf-8\\n"',
        ]
        (folder / f"{self.code}.po").write_bytes(
            "\n".join(header).encode() + b"\n\n" + body.getvalue().rstrip() + b"\n"
        )
