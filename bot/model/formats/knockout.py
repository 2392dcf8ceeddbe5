"""The loser is out."""

from bot.i18n import N_
from bot.model.crosstable import Crosstable, Pairing
from bot.model.formats.base import Format

MAX_DRAWS = 3  # then O of the last game goes through, since X has the easier game


class Knockout(Format):
    key, name, max_entrants, scores_points = "knockout", N_("Knockout"), 64, False
    description = N_("Lose and you are out. A draw is replayed; after three draws, O goes through.")
    tie_break = N_("Those who go out in the same round share a place.")

    def rounds(self, entrants: int) -> int:
        return (entrants - 1).bit_length()

    def pair(self, table: Crosstable, number: int, now: int) -> list[Pairing]:
        """The best seeds get the byes, and meet last."""
        entrants, seeds = len(table.entrants), [0]
        while len(seeds) < entrants:
            seeds = [seed for upper in seeds for seed in (upper, 2 * len(seeds) - 1 - upper)]
        through = [each.winner for each in table.pairings if each.round == number - 1]
        order = through or [seed if seed < entrants else None for seed in seeds]
        return [Pairing(number, x, o) for x, o in zip(order[::2], order[1::2], strict=True)]

    def rank(self, table: Crosstable) -> list[tuple[int, float]]:
        return [
            (history[-1].round + (history[-1].winner == index) if history else 0, 0)
            for index, history in enumerate(table.histories)
        ]

    def can_win_with(self, score: int, rounds: int) -> bool:
        return score > rounds

    def is_decider(self, pairing: Pairing) -> bool:
        return pairing.draws == MAX_DRAWS - 1

    def record(self, pairing: Pairing, half_points: list[int]) -> None:
        drawn = half_points == [1, 1]
        pairing.draws += drawn
        if drawn and pairing.draws < MAX_DRAWS:
            pairing.x, pairing.o, pairing.match_id = pairing.o, pairing.x, None
        else:
            pairing.half_points = [0, 2] if drawn else half_points

    def results(self, pairing: Pairing) -> list[list[int]]:
        decisive = super().results(pairing) if pairing.draws < MAX_DRAWS else []
        return [[1, 1]] * pairing.draws + decisive
