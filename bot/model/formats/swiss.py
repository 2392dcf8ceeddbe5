"""A few rounds, in which equal scores meet."""

from collections import Counter

from bot.i18n import N_
from bot.model.crosstable import Crosstable, Pairing
from bot.model.formats.base import EVENING_CLOCK, Format, max_rounds
from bot.model.formats.lookahead import cheapest_round
from bot.model.formats.matching import Sides

MIN_ROUNDS = 3
MAX_SURPLUS = 2  # games on one side more than on the other
_BYE = -1
# Each of these costs outweighs the next, and the last outweighs the order of the seeds.
_ONE_SIDED, _BYE_FOR_A_LATECOMER, _SCORE_GAP, _SAME_SIDE = 10**15, 10**12, 10**7, 10**4


class Swiss(Format):
    key, name, default_clock = "swiss", N_("Swiss"), EVENING_CLOCK
    takes_latecomers = scores_byes = True
    description = N_(
        "Each round you meet someone new with a similar score. A win or a bye is 1 point, and a draw ½. "
        "Latecomers enter the next round."
    )
    tie_break = N_("Tie-break: the points of all your opponents, added up.")

    def rounds(self, entrants: int) -> int:
        """Return enough to leave one player unbeaten, but no more than a round robin has."""
        return min(max(MIN_ROUNDS, (entrants - 1).bit_length()), max_rounds(entrants))

    def pair(self, table: Crosstable, number: int, now: int) -> list[Pairing]:
        points = self.points(table)
        players = sorted(table.free, key=lambda index: -points[index])
        rank = {index: place for place, index in enumerate(players)}
        met = {index: set(table.opponents(index)) for index in players}
        equals, sides = Counter(points[index] for index in players), Sides(table, players)

        def cost_of_bye(index: int) -> int | None:
            if any(each.is_bye for each in table.histories[index]):
                return None
            has_yet_to_play = not table.histories[index]
            return (
                _BYE_FOR_A_LATECOMER * has_yet_to_play + _SCORE_GAP * (points[index] + 2) ** 2 - rank[index]
            )

        def cost(upper: int, lower: int) -> int | None:
            if lower == _BYE:
                return cost_of_bye(upper)
            if lower in met[upper]:
                return None
            gap = points[upper] - points[lower]
            # Among equals, the upper half meets the lower half.
            off_seed = abs(rank[lower] - rank[upper] - (0 if gap else equals[points[upper]] // 2))
            clash = sides.clash(upper, lower)
            return (
                _ONE_SIDED * (clash >= MAX_SURPLUS**2) + _SCORE_GAP * gap**2 + _SAME_SIDE * clash + off_seed
            )

        pairs = cheapest_round(players + [_BYE] * (len(players) % 2), cost, table.rounds - number)
        if len(players) < 2 or 2 * len(pairs) < len(players):
            return []
        byes = [Pairing(number, upper, None) for upper, lower in pairs if lower == _BYE]
        return sides.seat(number, [pair for pair in pairs if _BYE not in pair]) + byes

    def rank(self, table: Crosstable) -> list[tuple[int, float]]:
        """Ties are broken by Buchholz's sum, over the pairings that have been decided.

        As in FIDE's rules, a bye counts as an opponent with the player's own points, up to half the rounds.
        """
        points = self.points(table)
        rounds = max((each.round for each in table.pairings if each.half_points), default=0)

        def buchholz(index: int) -> float:
            met = [each.opponent_of(index) for each in table.histories[index] if each.half_points]
            if met == [None]:
                return 0  # or after one round, the bye would be ahead of everyone who won a game
            return sum(min(points[index], rounds) if other is None else points[other] for other in met) / 2

        return [(score, buchholz(index)) for index, score in enumerate(points)]
