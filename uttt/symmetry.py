"""The eight ways to turn or mirror the grid. Each moves boards and cells alike, and keeps the rules."""

_QUARTER_TURN = (7, 4, 1, 8, 5, 2, 9, 6, 3)
_MIRROR = (3, 2, 1, 6, 5, 4, 9, 8, 7)


def _symmetries() -> tuple[tuple[int, ...], ...]:
    found = [tuple(range(1, 10)), _MIRROR]
    for _ in range(3):
        found += [tuple(order[number - 1] for number in _QUARTER_TURN) for order in found[-2:]]
    return tuple(found)


SYMMETRIES = _symmetries()  # each is the numbers 1 to 9 in a new order; the first changes nothing
