"""Why a message is being written, and who waits for that."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import timedelta
from enum import Enum, auto
import discord
from cachetools import LRUCache
from bot.delivery.failures import DISCORD_ERRORS, Failure, bounded, classify, is_lack_of_permission, is_worth_retrying
from bot.delivery.notices import TurnNotices
from bot.delivery.receipts import Receipts
from bot.delivery.responder import Responder
from bot.delivery.threads import open_thread, prepare_table
from bot.delivery.watch import BoardWatch
from bot.delivery.ways import MOST_TOKENS, Attempt, Way, Ways
from bot.errors import PlayerError
from bot.model.item import Item, Key
from bot.model.match import Match
from bot.model.message import Phase
from bot.model.tournament import OrganiserWarning, Tournament
from bot.service import items, levels, messages
from bot.service.context import Context, Origin
from bot.service.games import challenges
from bot.storage.engines import DatabaseError
from bot.threads import in_thread
from bot.ui.items import hidden_game_panel, match_panel, moved_panel
from bot.ui.panel import Panel
from bot.ui.tournaments import tournament_panel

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
