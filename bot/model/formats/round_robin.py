"""Everyone plays everyone."""

from bot.i18n import N_
from bot.model.crosstable import Crosstable, Pairing
from bot.model.formats.base import Format, max_rounds


class RoundRobin(Format):
    key, name, max_entrants = "round-robin", N_("Round robin"), 32
    description = N_("Everyone plays everyone once. A win is 1 point and a draw ½.")

    def rounds(self, entrants: int) -> int:
        return max_rounds(entrants)

    def struck_out(self, table: Crosstable) -> set[int]:
        """As in FIDE's rules, these are the entrants who play under half of their games.

        Otherwise one lucky loss to them, or one forfeit by them, could decide first place.
        """
        games, short = len(table.entrants) - 1, set()
        for index, (entrant, history) in enumerate(zip(table.entrants, table.histories, strict=True)):
            decided = [each for each in history if each.half_points and not each.is_bye]
            attended = sum(each.was_played or each.winner == index for each in decided)
            to_come = 0 if entrant.withdrawn else games - len(decided)
            if 2 * (attended + to_come) < games:
                short.add(index)
        # If only one is left, they have won by forfeits.
        return short if len(table.entrants) - len(short) > 1 else set()

    def pair(self, table: Crosstable, number: int, now: int) -> list[Pairing]:
        """This is the circle method, with sides given so that everyone is X in half of their games."""
        ring, facing = self.rounds(len(table.entrants)), number - 1
        pivot = None if len(table.entrants) % 2 else ring
        pairings = [Pairing(number, facing, pivot) if number % 2 else Pairing(number, pivot, facing)]
        for step in range(1, ring // 2 + 1):
            ahead, behind = (facing + step) % ring, (facing - step) % ring
            pairings.append(Pairing(number, ahead, behind) if step % 2 else Pairing(number, behind, ahead))
        return pairings
