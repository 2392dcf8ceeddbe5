"""The format of a sign-up that names none."""

from bot.i18n import N_
from bot.model.crosstable import Crosstable, Pairing
from bot.model.formats.base import EVENING_CLOCK, Format
from bot.model.formats.round_robin import RoundRobin
from bot.model.formats.swiss import Swiss

SMALL_FIELD = 6


class Automatic(Format):
    key, name, default_clock = "automatic", N_("Round robin or Swiss"), EVENING_CLOCK
    description = N_("Up to six players play a round robin, and more play a Swiss.")

    def for_field(self, entrants: int) -> Format:
        return RoundRobin() if entrants <= SMALL_FIELD else Swiss()

    def rounds(self, entrants: int) -> int:
        return self.for_field(entrants).rounds(entrants)

    def pair(self, table: Crosstable, number: int, now: int) -> list[Pairing]:
        return self.for_field(len(table.entrants)).pair(table, number, now)
