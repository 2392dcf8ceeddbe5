"""Each side's one mark, in text and on keys.

A panel holds a private character for it. That becomes an emoji as the panel is sent, since Discord may refuse
the application's own emojis at any time.
"""

from collections.abc import Mapping

from uttt import BoardState, Side

Emojis = Mapping[BoardState, str]

UNICODE: Emojis = {BoardState.UNDECIDED: "▫️", BoardState.X: "❌", BoardState.O: "⭕", BoardState.TIED: "🤝"}
_PLACEHOLDERS = {state: chr(0xE000 + number) for number, state in enumerate(UNICODE)}


def mark(state: BoardState | Side) -> str:
    return _PLACEHOLDERS[BoardState(state)]


def filled_in(text: str, emojis: Emojis) -> str:
    for state, placeholder in _PLACEHOLDERS.items():
        text = text.replace(placeholder, emojis[state])
    return text
