"""Everyone plays everyone."""

from bot.i18n import N_
from bot.model.crosstable import Crosstable, Pairing
from bot.model.formats.base import Format


class RoundRobin(Format):
    key, name, most_entrants = "round-robin", N_("Round robin"), 32
    description = N_("Everyone plays everyone once. A win is 1 point and a draw ½.")

    def rounds(self, entrants: int) -> int:
        return entrants - 1 + entrants % 2

    def pair(self, table: Crosstable, number: int, now: int) -> list[Pairing]:
        """This is the circle method, with sides given so that everyone is X in half of their games."""
        ring, facing = self.rounds(len(table.entrants)), number - 1
        pivot = None if len(table.entrants) % 2 else ring
        pairings = [Pairing(number, facing, pivot) if number % 2 else Pairing(number, pivot, facing)]
        for step in range(1, ring // 2 + 1):
            ahead, behind = (facing + step) % ring, (facing - step) % ring
            pairings.append(Pairing(number, ahead, behind) if step % 2 else Pairing(number, behind, ahead))
        return pairings
