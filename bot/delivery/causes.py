"""Why a message is being written, and who waits for that."""

from dataclasses import dataclass
from enum import Enum, auto

from bot.delivery.responder import Responder


class Cause(Enum):
    TAP = auto()  # a click on the message, whose answer is the edit
    COMMAND = auto()  # the interaction's answer is to be a new message
    ELSEWHERE = auto()  # an interaction changed it, and its answer is a new message only if no edit works
    DUE = auto()  # nobody waits


@dataclass
class Update:
    cause: Cause
    responder: Responder | None = None
    forced: bool = False  # the message is edited even if it is up to date
    answered: bool = False  # the responder has sent a new message
