"""Keeping what people have written as text in a message."""

import re
import unicodedata

from bot.model.people import mention

_MARKUP = re.compile(r"([\\*_~`|<>#\[\]():/]|^[-+](?= )|(?<=\d)\.(?= ))")  # the last two would begin a list
_KEPT_INVISIBLES = "\u200c\u200d"  # they join emoji, and letters in some scripts
_BLANKS = " \xa0\u115f\u1160\u200c\u200d\u2800\u3000\u3164\uffa0"
_DROPPED = ("Cc", "Cf", "Co", "Zl", "Zp")  # private characters stand for the game's marks


def plain(text: str) -> str:
    """Someone's own text, made unable to format, link, ping, or turn the rest of the line around."""
    visible = (ch for ch in text if unicodedata.category(ch) not in _DROPPED or ch in _KEPT_INVISIBLES)
    escaped = _MARKUP.sub(r"\\\1", "".join(visible)).replace("@", "@\u200b")
    right_to_left = any(unicodedata.bidirectional(ch) in ("R", "AL", "AN") for ch in escaped)
    return f"\u2068{escaped}\u2069" if right_to_left else escaped


def title_from(text: str) -> str:
    """Leave out servers' own emojis. They arrive as codes, and the bot may have no right to show them.

    >>> title_from(" <:cup:123456789012345678> Friday  Cup")
    'Friday Cup'
    """
    return " ".join(re.sub(r"<a?:\w{2,32}:\d{15,22}>", " ", text).split())


def named(user_id: int, name: str | None) -> str:
    """Name someone. A mention that pings nobody may show as an unknown user, so it is the last resort."""
    return plain(name or "").strip(_BLANKS) or mention(user_id)
