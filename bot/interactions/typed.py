"""Comparing what someone has typed, on any keyboard, with our own words."""

import re
import unicodedata

# Unicode does not see the first three as accented. Japanese is typed in hiragana before it is converted.
_PLAIN = str.maketrans("ıłø’", "ilo'") | {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
_WORD = re.compile(r"[^\s,;、]+")


def folded(text: str) -> str:
    """Return the text without differences of case, accent or width.

    >>> folded("İlk  ŚRODKOWA ２")
    'ilk srodkowa 2'
    """
    letters = (each for each in unicodedata.normalize("NFKD", text) if not unicodedata.combining(each))
    return " ".join("".join(letters).casefold().translate(_PLAIN).split())


def finds(typed: str, label: str) -> bool:
    """Whether the label has each typed word, in any order."""
    known = folded(label)
    return all(word in known for word in _WORD.findall(folded(typed)))
