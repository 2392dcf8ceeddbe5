"""Choosing the best pairs among many players, and giving each pair its sides."""

from collections.abc import Callable, Iterable
from itertools import combinations

from bot.model.crosstable import Crosstable, Pairing


def cheapest_pairs(players: list[int], cost: Callable[[int, int], int | None]) -> list[tuple[int, int]]:
    """Return as many pairs as there can be, at the least total cost. A cost of None forbids a pair.

    The pairs, and the two players of each, keep the order of `players`.
    """
    import rustworkx  # only here, so that a bot with no Swiss or arena does without its memory

    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    nodes = graph.add_nodes_from(players)
    costs = ((one, other, cost(players[one], players[other])) for one, other in combinations(nodes, 2))
    allowed = [(one, other, price) for one, other, price in costs if price is not None]
    dearest = max((price for _, _, price in allowed), default=0)
    graph.add_edges_from(allowed)
    found = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=lambda it: dearest + 1 - it)
    return [(players[one], players[other]) for one, other in sorted(map(sorted, found))]


class Sides:
    """How often each of these players has been X and O, and so who should be X next."""

    def __init__(self, table: Crosstable, players: Iterable[int]) -> None:
        played = {index: table.sides(index) for index in players}
        self.surplus = {index: sum(sides) for index, sides in played.items()}  # of games as X
        self._last = {index: sides[-1] if sides else 0 for index, sides in played.items()}

    def clash(self, one: int, other: int) -> int:
        """Return how strongly both are due the same side."""
        return max(0, self.surplus[one] * self.surplus[other])

    def seat(self, number: int, pairs: list[tuple[int, int]]) -> list[Pairing]:
        """X goes to whoever has had it less, then to whoever was O last, and then to each in turn."""
        in_turn = (pair[::-1] if board % 2 else pair for board, pair in enumerate(pairs))
        ordered = (sorted(pair, key=lambda it: (self.surplus[it], self._last[it])) for pair in in_turn)
        return [Pairing(number, x, o) for x, o in ordered]
