"""What a test of a channel has found."""

from enum import Enum, auto
from typing import NamedTuple


class Step(Enum):
    RESPONSE = auto()
    TOKEN_EDIT = auto()
    KEPT_PICTURE = auto()
    FOLLOW_UP = auto()
    POST = auto()
    EMOJIS = auto()
    CHANNEL_EDIT = auto()
    MOVE = auto()
    THREAD = auto()
    DM = auto()
    CLEAN_UP = auto()


class Cause(Enum):
    PERMISSION = auto()
    CLOSED_DMS = auto()
    AUTOMOD = auto()
    BUSY = auto()
    NO_THREADS_HERE = auto()
    NOT_TRIED = auto()  # since a step that it needs has failed
    HAS_FALLBACK = auto()
    UNKNOWN = auto()


class Fault(NamedTuple):
    cause: Cause
    answer: str = ""  # Discord's status and code, and never its text, which can name things
    permissions: tuple[str, ...] = ()  # that are missing, by discord.py's names


Findings = dict[Step, Fault | None]
