"""As many games as fit in a set time."""

from bot.i18n import N_
from bot.model.clock import SECOND
from bot.model.crosstable import Crosstable, Pairing
from bot.model.formats.base import EVENING_CLOCK, Format
from bot.model.formats.matching import Sides, cheapest_pairs

REMATCH_WAIT = 30 * SECOND
# Each of these costs outweighs the next.
_REMATCH, _SHORTER_WAIT, _SCORE_GAP = 10**14, 10**9, 4


class Arena(Format):
    key, name, default_clock = "arena", N_("Arena"), EVENING_CLOCK
    has_rounds, takes_latecomers = False, True
    breather = 2 * SECOND  # to see the result, and for others to come free
    description = N_(
        "Finish a game and you get the next, until time is up. A win is 1 point and a draw ½. "
        "Join, pause or leave at any time."
    )

    def rounds(self, entrants: int) -> int:
        return 0

    def pair(self, table: Crosstable, number: int, now: int) -> list[Pairing]:
        """If the number is odd, the one who came free last waits."""
        points, histories = self.points(table), table.histories
        free_since = {index: histories[index][-1].ended_at if histories[index] else 0 for index in table.free}
        players, times = list(free_since), sorted(set(free_since.values()))
        lateness = {index: times.index(time) for index, time in free_since.items()}
        met, sides = {index: table.opponents(index) for index in players}, Sides(table, players)
        only_two = sum(entrant.is_available for entrant in table.entrants) == 2

        def cost(one: int, other: int) -> int | None:
            rematch = met[one][-1:] == [other] or met[other][-1:] == [one]
            if rematch and not only_two:
                # A second game beats standing idle, but with a third they might never meet anyone else.
                third = met[one][-2:] == [other, other] or met[other][-2:] == [one, one]
                if third or now < max(free_since[one], free_since[other]) + REMATCH_WAIT:
                    return None
            return (
                _REMATCH * rematch
                + _SHORTER_WAIT * (lateness[one] + lateness[other])
                + _SCORE_GAP * (points[one] - points[other]) ** 2
                + sides.clash(one, other)
                + met[one].count(other)
            )

        return sides.seat(number, cheapest_pairs(players, cost))
