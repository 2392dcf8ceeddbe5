"""Pairing a round so that the later rounds can be paired too, with nobody meeting twice."""

import random
from collections.abc import Callable
from itertools import combinations

from bot.model.formats.matching import cheapest_pairs

Pair = tuple[int, int]
Cost = Callable[[int, int], int | None]

CHOICES = 3  # pairings of one round that the search tries, before it goes back a round
MAX_TRIES = 150  # in one search, which then takes a few hundredths of a second


def cheapest_round(players: list[int], cost: Cost, later_rounds: int) -> list[Pair]:
    """Return the cheapest pairs that are known to leave a way through `later_rounds` more, if any are."""
    cheapest = cheapest_pairs(players, cost)
    allowed = frozenset(_ordered(pair) for pair in combinations(players, 2) if cost(*pair) is not None)
    fewest_opponents = min((sum(player in pair for pair in allowed) for player in players), default=0)
    # By Dirac's theorem, everyone can be paired while each may still meet half of the field.
    if not later_rounds or 2 * (fewest_opponents - later_rounds) >= len(players):
        return cheapest

    def leaves_a_way(pairs: list[Pair]) -> bool:
        rest = allowed - set(map(_ordered, pairs))
        return 2 * len(pairs) == len(players) and _Search(players).first_round(rest, later_rounds) is not None

    def among(chosen: frozenset[Pair]) -> list[Pair]:
        return cheapest_pairs(players, lambda *pair: cost(*pair) if _ordered(pair) in chosen else None)

    if leaves_a_way(cheapest):
        return cheapest
    known = _Search(players).first_round(allowed, later_rounds + 1)
    if known is None:
        return cheapest
    # The pairs at the bottom of the table are the first to give way.
    others = (among(allowed - {_ordered(pair)}) for pair in reversed(cheapest[-CHOICES:]))
    return next(filter(leaves_a_way, others), None) or among(known)


def _ordered(pair: tuple[int, ...]) -> Pair:
    return min(pair), max(pair)


class _Search:
    """Its choices follow from the allowed pairs alone, so it finds a way again in the next round."""

    def __init__(self, players: list[int]) -> None:
        self._players, self._tries = sorted(players), 0

    def first_round(self, allowed: frozenset[Pair], rounds: int) -> frozenset[Pair] | None:
        """Return the first round of a way to pair everyone so many times, or None if none is found."""
        if not rounds:
            return frozenset()
        luck = random.Random(str(sorted(allowed)))
        for _ in range(CHOICES):
            if self._tries == MAX_TRIES:
                break
            self._tries += 1
            pairs = frozenset(
                cheapest_pairs(self._players, lambda *pair: luck.randrange(100) if pair in allowed else None)
            )
            if 2 * len(pairs) < len(self._players):
                break
            if self.first_round(allowed - pairs, rounds - 1) is not None:
                return pairs
        return None
