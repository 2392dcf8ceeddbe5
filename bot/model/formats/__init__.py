"""Tournament formats. Each decides who meets whom, what a draw means and the ranking."""

from bot.model.formats.arena import Arena
from bot.model.formats.automatic import Automatic
from bot.model.formats.base import Format
from bot.model.formats.knockout import Knockout
from bot.model.formats.round_robin import RoundRobin
from bot.model.formats.swiss import Swiss

__all__ = ["CHOICES", "FORMATS", "Arena", "Automatic", "Format", "Knockout", "RoundRobin", "Swiss"]

CHOICES = (Arena(), Swiss(), RoundRobin(), Knockout())
FORMATS = {each.key: each for each in (*CHOICES, Automatic())}
